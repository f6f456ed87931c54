/* Notes signals. A process has one set of handlers, so the state is the file's. */
#include "interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t interrupted;

static void note_signal(int number)
{
    (void)number;
    interrupted = 1;
}

/* Not SIG_IGN, which other programs would inherit. */
static void do_nothing(int number)
{
    (void)number;
}

void survive_failed_writes(void)
{
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};

    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

void catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART | SA_RESETHAND};

    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool was_interrupted(void)
{
    return interrupted;
}

void await_interrupt(void)
{
    sigset_t all, before;

    /* Blocked, so that none can come between the test and the wait. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (!interrupted)
        sigsuspend(&before);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
