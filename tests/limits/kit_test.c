/* The kit's own limits: on its options, on packets, and on what other hosts can make it keep. */
#include "peer.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

static bool makes_kits(ckit_time lease, const char *host)
{
    ckit *sim = ckit_sim_create(&(ckit_sim_options){.kit.lease = lease});
    ckit *loop = ckit_loop_create(&(ckit_loop_options){.kit.lease = lease, .host = host});

    cr_expect(sim || !loop);
    ckit_destroy(sim);
    ckit_destroy(loop);
    return loop != NULL;
}

Test(options, a_lease_out_of_range_is_refused)
{
    cr_expect(makes_kits(CKIT_MIN_LEASE, "h") && makes_kits(CKIT_MAX_LEASE, "h"));
    cr_expect_not(makes_kits(CKIT_MIN_LEASE - 1, "h"));
    cr_expect_not(makes_kits(CKIT_MAX_LEASE + 1, "h"));
    cr_expect_not(makes_kits(-1, "h"));
    cr_expect_null(ckit_sim_create(&(ckit_sim_options){.kit.lease = CKIT_FOREVER}));
}

Test(options, the_name_of_a_host_has_a_greatest_length)
{
    char name[CKIT_MAX_HOST_NAME + 2] = "";

    cr_expect(makes_kits(0, memset(name, 'h', CKIT_MAX_HOST_NAME)));
    cr_expect_not(makes_kits(0, memset(name, 'h', CKIT_MAX_HOST_NAME + 1)));
}

Test(options, a_priority_has_a_range)
{
    static const int32_t edges[] = {CKIT_MIN_PRIORITY, CKIT_MAX_PRIORITY};
    ckit *kit = ckit_sim_create(NULL);
    ckit_role *role = ckit_role_create(ckit_agent_create(kit, "A", NULL), NULL);

    for (int i = 0; i < 2; i++) {
        ckit_act_options options = {.priority = edges[i]};

        cr_expect(ckit_act(role, ckit_parse(kit, "dig"), &options, NULL, NULL));
        options.priority += i ? 1 : -1;
        cr_expect_not(ckit_act(role, ckit_parse(kit, "dig"), &options, NULL, NULL));
    }
    ckit_destroy(kit);
}

/* ---- On a real host ---- */

static struct peer peer;
static size_t packets_sent;

static void begin(void)
{
    peer_begin(&peer);
}

static void end(void)
{
    peer_end(&peer);
}

TestSuite(host, .init = begin, .fini = end);

static void count_packet(const char *host, const void *packet, size_t size, void *context)
{
    (void)host, (void)packet, (void)size, (void)context;
    packets_sent++;
}

static ckit_status use_packets_of(size_t limit)
{
    ckit_transport transport = {sizeof transport, count_packet, .packet_limit = limit};

    return ckit_set_transport(peer.kit, &transport, NULL);
}

Test(host, packets_have_a_least_and_a_greatest_size)
{
    static const char packet[CKIT_MAX_PACKET + 1];

    cr_expect_eq(use_packets_of(CKIT_MIN_PACKET), CKIT_OK);
    cr_expect_eq(use_packets_of(CKIT_MAX_PACKET), CKIT_OK);
    cr_expect_neq(use_packets_of(CKIT_MIN_PACKET - 1), CKIT_OK);
    cr_expect_neq(use_packets_of(CKIT_MAX_PACKET + 1), CKIT_OK);
    cr_expect_eq(ckit_deliver(peer.kit, packet, sizeof packet, NULL), CKIT_LIMIT);
}

Test(host, only_so_many_hosts_that_have_not_shaken_hands_are_answered)
{
    char name[8];

    use_packets_of(0);
    peer.from = name;
    for (int i = 0; i < 4096 + 10; i++) {
        snprintf(name, sizeof name, "h%d", i);
        cr_assert_eq(peer_send_at(&peer, 0, "", 0), CKIT_OK);
    }
    cr_expect_eq(packets_sent, 4096);
}

Test(host, only_so_many_unknown_senders_on_one_host_can_be_written_back_to)
{
    ckit_role *role = ckit_role_create(ckit_agent_create(peer.kit, "N", NULL), NULL);

    peer_shake_hands(&peer);
    for (int i = 1; i <= 1025; i++) {
        char letter[32]; /* [1, "F0001", "r", "N", 7] */
        int size = snprintf(letter, sizeof letter, "\x95\x01\xa5%c%04d\xa1r\xa1N\x07", 'F', i);

        cr_assert_eq(peer_say(&peer, letter, (size_t)size), CKIT_OK);
    }
    cr_expect_eq(ckit_send(role, "F1024", ckit_int(peer.kit, 1)), CKIT_OK);
    cr_expect_eq(ckit_send(role, "F1025", ckit_int(peer.kit, 1)), CKIT_NOT_FOUND);
}

static ckit_status send_nested(size_t depth)
{
    char letter[80] = "\x95\x01\xa1\x46\xa1r\xa1N"; /* [1, "F", "r", "N", [[...[7]...]]] */
    char *end = letter + strlen(letter);

    while (depth-- > 0)
        end = stpcpy(end, "\x92\xc0");
    *end++ = 7;
    return peer_say(&peer, letter, (size_t)(end - letter));
}

Test(host, a_term_on_the_wire_has_a_greatest_depth)
{
    peer_shake_hands(&peer);
    cr_expect_eq(send_nested(CKIT_MAX_TERM_DEPTH + 2), CKIT_OK);
    cr_expect_neq(send_nested(CKIT_MAX_TERM_DEPTH + 3), CKIT_OK);
}

/* ---- Between simulated hosts ---- */

static ckit *kit;
static ckit_role *top, *member;
static char news[128];

static void note(const char *text)
{
    snprintf(news + strlen(news), sizeof news - strlen(news), "%s;", text);
}

static void note_return(ckit_role *role, const char *to, const ckit_term *content,
                        const char *reason, void *context)
{
    (void)role, (void)to, (void)content, (void)context;
    note(reason);
}

static void note_contact(const ckit_event *event, void *context)
{
    (void)context;
    if (strcmp(event->agent, "member") == 0)
        note(event->name);
}

static void ignore(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role, (void)answer, (void)context;
}

static void run(double seconds)
{
    cr_assert_eq(ckit_run(kit, ckit_now(kit) + CKIT_SECONDS(seconds)), CKIT_OK);
}

static void link_two(void)
{
    static const ckit_role_table table = {.size = sizeof table, .undelivered = note_return};

    kit = ckit_sim_create(&(ckit_sim_options){.kit.lease = CKIT_SECONDS(60)});
    top = ckit_role_create(ckit_agent_create(kit, "top", NULL), NULL);
    member = ckit_role_create(ckit_agent_create(kit, "member", NULL),
                              &(ckit_role_options){.table = &table});
    ckit_add_member(ckit_role_agent(top), ckit_role_agent(member));
    run(1);
    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_CONTACT), note_contact, NULL);
}

static void destroy(void)
{
    ckit_destroy(kit);
}

TestSuite(between, .init = link_two, .fini = destroy);

Test(between, a_letter_that_is_longer_than_a_message_comes_back)
{
    static char text[CKIT_MAX_TERM_TEXT + 1];
    const ckit_term *parts[64] = {ckit_string(kit, memset(text, 'x', CKIT_MAX_TERM_TEXT))};

    for (size_t i = 1; i < 64; i++)
        parts[i] = parts[0];
    cr_assert_eq(ckit_send(member, "top", ckit_list(kit, 64, parts)), CKIT_OK);
    run(1);
    cr_expect_str_eq(news, "it is longer than 64 MiB;");
}

static void tell_rocks(int first, int count)
{
    ckit_change *changes = calloc((size_t)count, sizeof *changes);
    const ckit_term *x = ckit_string(kit, "x");

    for (int i = 0; i < count; i++) {
        const ckit_term *args[] = {x, x, x, x, x, ckit_int(kit, first + i)};

        changes[i].key = ckit_compound(kit, "rock", 6, args);
        changes[i].value = x;
    }
    cr_assert_eq(ckit_update(member, (size_t)count, changes), CKIT_OK);
    free(changes);
    run(0.01);
}

/* Each fact is watched by 32 patterns, so 16,384 of them make the limit. */
Test(between, contact_is_dropped_with_a_host_that_lags_too_far)
{
    char text[64];

    for (int i = 0; i < 32; i++) {
        snprintf(text, sizeof text, "rock(%c, %c, %c, %c, %c, _)", "_x"[i & 1], "_x"[i >> 1 & 1],
                 "_x"[i >> 2 & 1], "_x"[i >> 3 & 1], "_x"[i >> 4]);
        ckit_watch(top, ckit_parse(kit, text), NULL, ignore, NULL);
    }
    run(1);
    ckit_sim_cut(kit, "member", "top");
    tell_rocks(-100, 100); /* these fill the link, and the rest must wait */
    tell_rocks(0, 16000);
    tell_rocks(16000, 380);
    cr_expect_str_eq(news, "");
    tell_rocks(16380, 5);
    cr_expect_str_eq(news, "lost;");
}

static bool count_letter(ckit_role *role, const char *from, const ckit_term *content, void *count)
{
    (void)role, (void)from, (void)content;
    return ++*(int *)count;
}

Test(between, packets_that_a_paused_host_has_no_room_for_are_sent_again)
{
    static const ckit_role_table table = {.size = sizeof table, .message = count_letter};
    enum { SENDERS = 4096 + 10 };
    int letters = 0;
    char name[8];

    ckit_role_create(ckit_agent_create(kit, "desk", NULL),
                     &(ckit_role_options){.table = &table, .context = &letters});
    ckit_sim_pause(kit, "desk");
    for (int i = 0; i < SENDERS; i++) {
        snprintf(name, sizeof name, "s%d", i);
        ckit_send(ckit_role_create(ckit_agent_create(kit, name, NULL), NULL), "desk",
                  ckit_int(kit, i));
    }
    run(1);
    ckit_sim_resume(kit, "desk");
    run(1);
    cr_expect_eq(letters, 4096);
    run(15);
    cr_expect_eq(letters, SENDERS);
}
