/* Random letters: each arrives at most once and in order, or its sender is told. */
#include "scenario.h"

#include <string.h>

/* The list has the newest first. */
struct letter {
    struct letter *next;
    int64_t number;
    const struct player *sender,
        *receiver; /* the second is the first role that the agent had then */
    size_t to;
    bool arrived, returned;
};

/* Some are longer than a packet, or than a window. */
static const ckit_term *some_padding(struct scenario *scenario)
{
    static const size_t lengths[] = {0, 0, 0, 0, 0, 2000, 9000};
    char text[9001] = "";

    memset(text, 'x', ONE_OF(scenario, lengths));
    return ckit_string(scenario->kit, text);
}

void send_something(struct player *player)
{
    struct scenario *scenario = player->scenario;
    size_t to = below(scenario, scenario->agent_count);

    for (unsigned left = 1 + below(scenario, 3); left > 0; left--) {
        struct letter *letter = scenario_allocate(scenario, sizeof *letter);
        *letter = (struct letter){.next = scenario->letters,
                                  .number = scenario->letters ? scenario->letters->number + 1 : 1,
                                  .sender = player,
                                  .receiver = scenario->players[to][0],
                                  .to = to};

        const ckit_term *parts[] = {ckit_int(scenario->kit, letter->number),
                                    some_padding(scenario)};
        ckit_status status =
            ckit_send(player->role, agent_name(to), ckit_list(scenario->kit, 2, parts));
        require(scenario, status == CKIT_OK || status == CKIT_NOT_FOUND, "send");
        if (status == CKIT_OK)
            scenario->letters = letter;
    }
}

static struct letter *letter_with(const struct scenario *scenario, const ckit_term *content)
{
    struct letter *letter = scenario->letters;

    while (letter->number != ckit_as_int(ckit_arg(content, 0)))
        letter = letter->next;
    return letter;
}

bool on_message(ckit_role *role, const char *from, const ckit_term *content, void *context)
{
    struct player *player = context;
    struct scenario *scenario = player->scenario;
    struct letter *letter = letter_with(scenario, content);

    if (strcmp(ckit_role_name(role), "r0") != 0)
        return false;
    if (letter->arrived || letter->to != player->agent ||
        *from != *agent_name(letter->sender->agent))
        fail(scenario, "letter %lld arrives twice, or astray", (long long)letter->number);
    for (const struct letter *later = scenario->letters; later != letter; later = later->next)
        if (later->arrived && later->sender == letter->sender && later->to == letter->to)
            fail(scenario, "letter %lld was overtaken", (long long)letter->number);
    letter->arrived = true;
    scenario->tally.letters_taken++;
    return true;
}

void on_undelivered(ckit_role *role, const char *to, const ckit_term *content, const char *reason,
                    void *context)
{
    struct scenario *scenario = ((struct player *)context)->scenario;
    struct letter *letter = letter_with(scenario, content);

    (void)role;
    (void)to;
    if (letter->returned && letter->receiver->role)
        fail(scenario, "letter %lld comes back twice: %s", (long long)letter->number, reason);
    letter->returned = true;
    scenario->tally.letters_returned++;
}

void check_letters(struct scenario *scenario)
{
    for (const struct letter *letter = scenario->letters; letter; letter = letter->next)
        if (!letter->arrived && !letter->returned && letter->sender->role && letter->receiver->role)
            fail(scenario, "letter %lld is lost in silence", (long long)letter->number);
}
