/* Opens the test hosts, and keeps what they hear. */
#include "node.h"

#include <stdio.h>

struct node a, b, c, visitor;
ckit_host hosts[NODE_COUNT];

static struct node *const nodes[] = {&a, &b, &c, &visitor};

static const char *on_packet(const void *packet, size_t size, const char **fault, void *context)
{
    struct node *node = context;
    const char *colon = memchr(packet, ':', size);

    if (!colon) {
        *fault = "it has no sender\n\033[2J";
        return NULL;
    }
    snprintf(node->sender, sizeof node->sender, "%.*s", (int)(colon - (const char *)packet),
             (const char *)packet);
    memcpy(node->last, packet, size);
    node->last[size] = '\0';
    node->last_size = size;
    node->packets++;
    if (node->on_packet)
        node->on_packet(node);
    return node->sender;
}

void nodes_use(const char *scheme)
{
    static const char *const names[] = {"a", "b", "c. *>é", "visitor"};

    for (int i = 0; i < NODE_COUNT; i++)
        hosts[i] = (ckit_host){names[i], url_of(scheme, i)};
    for (int i = 0; i <= NODE_COUNT; i++)
        nodes[i]->options = (ckit_network_options){
            .host = names[i],
            .hosts = hosts,
            .host_count = NODE_COUNT,
            .guard = {.key.file = "team.pem", .log = log_to, .log_context = nodes[i]->log}};
}

void nodes_end(void)
{
    for (int i = 0; i <= NODE_COUNT; i++)
        node_close(nodes[i]);
    site_end();
}

void node_open(struct node *node)
{
    ckit_error error;

    node->network = ckit_network_open(&site.loop, &node->options, on_packet, node, &error);
    cr_assert_not_null(node->network, "%s", error.message);
}

void node_close(struct node *node)
{
    ckit_network_close(node->network);
    node->network = NULL;
}

const char *node_refusal(struct node *node)
{
    ckit_error error;

    cr_assert_null(ckit_network_open(&site.loop, &node->options, on_packet, node, &error));
    return text("%s", error.message);
}

void say(struct node *from, const char *to, const char *words)
{
    char packet[512];
    int size = snprintf(packet, sizeof packet, "%s:%s", from->options.host, words);

    ckit_network_send(from->network, to, packet, (size_t)size);
}

static void say_until(struct node *from, const char *to, const char *words, const char *place,
                      const char *wanted)
{
    for (uint64_t next = 0; !strstr(place, wanted); uv_run(&site.loop, UV_RUN_ONCE)) {
        if (uv_now(&site.loop) >= next) {
            say(from, to, words);
            next = uv_now(&site.loop) + 10;
        }
    }
}

void get_through(struct node *from, struct node *to, const char *words)
{
    say_until(from, to->options.host, words, to->last, text("%s:%s", from->options.host, words));
}

void say_until_logged(struct node *from, const char *to, const char *log, const char *words)
{
    say_until(from, to, "knock", log, words);
}
