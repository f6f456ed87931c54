/* Who is missing from a hook, kept by the source that they are behind. */
#ifndef KNOWLEDGE_SILENCE_H
#define KNOWLEDGE_SILENCE_H

#include "knowledge/hook.h"

/* `names` is a list, or NULL for nobody. The port is 0 for a `via` that no link leads to. */
void silence_set(struct hook *hook, uint64_t port, const ckit_term *names);
/* Brings the hook's `missing` up to date, and returns whether it has changed. */
bool silences_gather(struct hook *hook);
void silences_clear(struct hook *hook);

#endif
