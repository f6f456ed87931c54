/* Hosts that are only a network, whose packets are "SENDER:TEXT". */
#ifndef TESTS_NODE_H
#define TESTS_NODE_H

#include "site.h"

enum { NODE_COUNT = 3 };

struct node {
    ckit_network_options options; /* a test may change them before it opens the node */
    ckit_network *network;
    char log[LOG_SIZE];
    char last[CKIT_MAX_PACKET + 1]; /* packet */
    size_t last_size, packets;
    char sender[CKIT_MAX_NETWORK_NAME + 1];
    void (*on_packet)(struct node *node);
};

/* The hosts a, b and c, and a visitor. */
extern struct node a, b, c, visitor;
extern ckit_host hosts[NODE_COUNT];

/* Prepares the nodes for a scheme, and starts no broker. */
void nodes_use(const char *scheme);
/* For a suite's .fini, in place of site_end(). */
void nodes_end(void);

void node_open(struct node *node);
void node_close(struct node *node);
/* Asserts that it does not open, and returns why. */
const char *node_refusal(struct node *node);

/* Sends once. */
void say(struct node *from, const char *to, const char *words);
/* Sends until the words have arrived. */
void get_through(struct node *from, struct node *to, const char *words);
/* Sends until the words are in the log. */
void say_until_logged(struct node *from, const char *to, const char *log, const char *words);

#endif
