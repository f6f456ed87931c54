/* A hook's sources: the agent's own facts and its members or, for a hook with `via`, one superior.
 */
#ifndef KNOWLEDGE_SOURCE_H
#define KNOWLEDGE_SOURCE_H

#include "knowledge/hook.h"

void sources_connect(struct hook *hook);
void sources_disconnect(struct hook *hook);
void source_take_fact(struct hook *hook, const struct fact *fact);
/* Does nothing if the link is not one of the hook's sources. */
void source_take_bulletin(struct hook *hook, struct link *link, const struct bulletin *bulletin);

#endif
