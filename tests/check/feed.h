/* Feeds a checker events that are written by hand, so that a test can break any invariant. */
#ifndef TESTS_CHECK_FEED_H
#define TESTS_CHECK_FEED_H

#include "checker.h"

#include <criterion/criterion.h>

/* The kit only makes terms. It has no agents, and never runs. */
extern ckit *kit;
extern struct checker *checker;

void feed_begin(void);
void feed_end(void);

#define FEED(what, ...) \
    checker_observe(&(ckit_event){.kind = CKIT_EVENT_##what, __VA_ARGS__}, checker)

const ckit_term *term(const char *text);

/* Creates an agent with one role of the same name and one slot. `group` may be NULL. */
void agent(const char *name, const char *group);

/* Fails the test unless `verdict` contains `words`, or is NULL as they are. */
#define expect_verdict(verdict, words) expect_verdict_at(__LINE__, verdict, words)
void expect_verdict_at(int line, const char *verdict, const char *words);
#define expect_fault(words) expect_verdict(checker_fault(checker), words)
#define expect_calm(words) expect_verdict(checker_calm(checker), words)

#endif
