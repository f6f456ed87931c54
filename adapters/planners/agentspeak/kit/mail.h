/* Messages: their form between agents, the mailbox, and sending. */
#ifndef AGENTSPEAK_MAIL_H
#define AGENTSPEAK_MAIL_H

#include "mind/intention.h"

/* A message is the goal that Jason makes of it: kqml_received(Sender, Performative, Content, Id).
 */
enum { MAIL_SENDER, MAIL_PERFORMATIVE, MAIL_CONTENT, MAIL_ID };

struct envelope {
    const char *performative;
    term *content;
    uint64_t id, in_reply_to; /* 0 for none */
};

/* `to` is an agent's name, or `self`. */
void mail_send(struct mind *mind, term *to, struct envelope envelope);
/* To all the other agents. Those that take no messages pass it over in silence. */
void mail_broadcast(struct mind *mind, struct envelope envelope);
void mail_reply(struct mind *mind, const term *message, const char *performative, term *content);
/* Replies to an askOne, whose content now has the answer in it if `found`. */
void mail_answer(struct mind *mind, const term *message, bool found);

bool mail_receive(ckit_role *role, const char *from, const ckit_term *content, void *context);
void mail_return(ckit_role *role, const char *to, const ckit_term *content, const char *reason,
                 void *context);

/* Selects a message from the mailbox, which is not empty, and acts on it. */
void mail_read(struct mind *mind);

void mail_mark(struct mind *mind);
void mail_destroy(struct mind *mind);

#endif
