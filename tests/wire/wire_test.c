/* The wire format, as a peer that knows only its description sees it. */
#include "data.h"
#include "peer.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdio.h>

/* [1, "F", "F", "N", ... : a letter from F to N, up to its content. */
#define LETTER(count) \
    count "\x01\xa1"  \
          "F\xa1"     \
          "F\xa1"     \
          "N"
#define SAY(literal) peer_say(&peer, literal, sizeof(literal) - 1)

enum { GREET = 5, QUERY = 14, ANSWER = 15, HOOK = 16, UPDATE = 18, MISSING_SIZE = 16 };

static struct peer peer;
static ckit_role *role;
static const ckit_term *received;
static int letters;

static bool on_message(ckit_role *receiver, const char *from, const ckit_term *content,
                       void *context)
{
    (void)context;
    ckit_release(ckit_role_kit(receiver), received);
    received = ckit_keep(content);
    letters++;
    return strcmp(from, "F") == 0;
}

static void set_up(void)
{
    static const ckit_role_table table = {.size = sizeof table, .message = on_message};

    peer_begin(&peer);
    role = ckit_role_create(ckit_agent_create(peer.kit, "N", NULL),
                            &(ckit_role_options){.table = &table});
    peer_shake_hands(&peer);
    cr_assert_eq(peer_hear(&peer)->ptr[0].via.u64, 4, "a session begins with a roster");
}

static void tear_down(void)
{
    peer_end(&peer);
}

TestSuite(wire, .init = set_up, .fini = tear_down);

static void expect_refusal(ckit_status status, const char *words)
{
    cr_expect_neq(status, CKIT_OK, "%s", words);
    cr_expect(strstr(ckit_last_error(peer.kit)->message, words), "%s",
              ckit_last_error(peer.kit)->message);
}

static void expect_heard(const char *expected)
{
    const msgpack_object_array *fields = peer_hear(&peer);
    char text[256];

    cr_assert(fields, "nothing in place of %s", expected);
    msgpack_object_print_buffer(text, sizeof text, peer.message.data);
    cr_expect_str_eq(text, expected);
}

Test(wire, seven_terms_that_look_alike_cross_in_both_directions)
{
    static const char *const terms[][2] = {
        {"p", "\"p\""},
        {"p(a)", "[\"p\", \"a\"]"},
        {"p(a, b)", "[\"p\", \"a\", \"b\"]"},
        {"p([a, b])", "[\"p\", [nil, \"a\", \"b\"]]"},
        {"p(\"a, b\")", "[\"p\", \"a, b\"]"},
        {"p(1)", "[\"p\", 1]"},
        {"p(\"1\")", "[\"p\", \"1\"]"},
    };
    char expected[128];

    cr_assert_eq(SAY(LETTER("\x95") "\xc3"), CKIT_OK); /* so that F can be answered */
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        msgpack_sbuffer back = {0};

        cr_assert_eq(ckit_send(role, "F", ckit_parse(peer.kit, terms[i][0])), CKIT_OK);
        peer_run(&peer);
        snprintf(expected, sizeof expected, "[%s, %s]", i ? "35" : "1, \"N\", \"N\", \"F\"",
                 terms[i][1]);
        expect_heard(expected);
        msgpack_sbuffer_write(&back, LETTER("\x95"), sizeof LETTER("\x95") - 1);
        msgpack_pack_object(&(msgpack_packer){&back, msgpack_sbuffer_write},
                            peer.message.data.via.array.ptr[i ? 1 : 4]);
        cr_assert_eq(peer_say(&peer, back.data, back.size), CKIT_OK);
        cr_expect_str_eq(ckit_text(peer.kit, received), terms[i][0]);
        msgpack_sbuffer_destroy(&back);
    }
}

/* The ports are this version's; a real peer takes them from the greeting. */
Test(wire, a_peer_can_be_a_group_and_ask)
{
    ckit_agent *group = ckit_agent_create(peer.kit, "G", &(ckit_agent_options){.host = "far"});

    cr_assert_not(ckit_agent_is_here(group));
    cr_assert_null(ckit_role_create(group, NULL));
    cr_assert_eq(ckit_set_merge(peer.kit, "water", CKIT_MERGE_SUM, NULL, NULL), CKIT_OK);
    cr_assert_eq(ckit_add_member(group, ckit_role_agent(role)), CKIT_OK);
    peer_run(&peer);
    expect_heard("[3, nil, nil, nil, nil, 4294967296, \"N\", \"G\"]");
#define PORT "\xcf\0\0\0\1\0\0\0\0"
    SAY("\x96\x05" PORT "\xc0\xc0\xc0\x09");
    expect_heard("[9, 9]");
    expect_heard("[19, 9]");
    SAY("\x92\x0a" PORT);
    expect_heard("[6, 9]");
    cr_assert_eq(ckit_tell(role, ckit_parse(peer.kit, "water"), ckit_int(peer.kit, 40)), CKIT_OK);
    SAY("\x96\x0e" PORT "\x2a\xc0\xc0\x92\xc0\xa5water");

    const msgpack_object_array *answer = peer_hear(&peer);
    char entries[64];
    cr_assert(answer && answer->ptr[0].via.u64 == 15 && answer->ptr[2].via.u64 == 42);
    msgpack_object_print_buffer(entries, sizeof entries, answer->ptr[6]);
    cr_expect_str_eq(entries, "[[\"water\", 1, nil, 40]]");
}

static void note_missing(ckit_role *asker, const ckit_answer *answer, void *missing)
{
    (void)asker;
    ckit_format(answer->missing ? answer->missing : answer->condition, missing, MISSING_SIZE);
}

/* Skips to the next message with this code, and returns its fields. */
static const msgpack_object *hear_code(uint64_t code)
{
    const msgpack_object_array *fields;

    peer_run(&peer);
    while ((fields = peer_hear(&peer)))
        if (fields->ptr[0].via.u64 == code)
            return fields->ptr;
    cr_assert_fail("no message has the code %d", (int)code);
    return NULL;
}

/* Gives these encoded entries in the answer to a query, or in the update for a hook. */
static void reply_to(const msgpack_object *request, int code, uint64_t port, const char *entries,
                     size_t size)
{
    msgpack_sbuffer message = {0};
    msgpack_packer packer = {&message, msgpack_sbuffer_write};

    msgpack_pack_array(&packer, code == ANSWER ? 7 : 6);
    msgpack_pack_int(&packer, code);
    msgpack_pack_uint64(&packer, port);
    msgpack_pack_object(&packer, request[2]);
    msgpack_pack_object(&packer, request[3]);
    msgpack_pack_nil(&packer);
    if (code == UPDATE) { /* one bulletin: id, slot, cost, entries */
        msgpack_pack_array(&packer, 1);
        msgpack_pack_array(&packer, 4);
        msgpack_pack_object(&packer, request[2]);
        msgpack_pack_object(&packer, request[3]);
    }
    msgpack_pack_object(&packer, code == ANSWER ? request[3] : (msgpack_object){0});
    msgpack_sbuffer_write(&message, entries, size);
    cr_assert_eq(peer_say(&peer, message.data, message.size), CKIT_OK);
    msgpack_sbuffer_destroy(&message);
}

Test(wire, a_member_that_merges_by_another_rule_is_missing)
{
    static const char as_a_maximum[] = "\x91\x93\xa5water\x01\x28";
    char asked[MISSING_SIZE] = "", watched[MISSING_SIZE] = "";
    msgpack_sbuffer join = {0};

    cr_assert_eq(ckit_set_merge(peer.kit, "water", CKIT_MERGE_SUM, NULL, NULL), CKIT_OK);
    SAY("\x98\x03\xc0\xc0\xc0\xc0\x09\xa1M\xa1N");

    uint64_t port = hear_code(GREET)[5].via.u64;
    msgpack_sbuffer_write(&join, "\x92\x09", 2);
    msgpack_pack_uint64(&(msgpack_packer){&join, msgpack_sbuffer_write}, port);
    cr_assert_eq(peer_say(&peer, join.data, join.size), CKIT_OK);
    msgpack_sbuffer_destroy(&join);

    cr_assert(ckit_ask(role, ckit_parse(peer.kit, "water"), NULL, note_missing, asked));
    reply_to(hear_code(QUERY), ANSWER, port, as_a_maximum, sizeof as_a_maximum - 1);
    cr_expect_str_eq(asked, "[M]");
    cr_assert(ckit_watch(role, ckit_parse(peer.kit, "water"), NULL, note_missing, watched));
    reply_to(hear_code(HOOK), UPDATE, port, as_a_maximum, sizeof as_a_maximum - 1);
    cr_expect_str_eq(watched, "[M]");
}

Test(wire, bytes_that_come_early_or_twice_are_read_once_and_in_order)
{
    static const char stream[] = "\0\0\0\x09" LETTER("\x95") "\x01\0\0\0\x09" LETTER("\x95") "\x02";

    peer_send_at(&peer, 20, stream + 20, 6);
    peer_send_at(&peer, 10, stream + 10, 12);
    cr_expect_eq(letters, 0);
    peer_send_at(&peer, 0, stream, 13);
    peer_send_at(&peer, 0, stream, 26);
    cr_expect_eq(letters, 2);
    cr_expect_eq(ckit_as_int(received), 2);
}

Test(wire, a_letter_may_leave_out_the_names_of_the_one_before)
{
    cr_expect_eq(SAY(LETTER("\x95") "\x01"), CKIT_OK);
    cr_expect_eq(SAY("\x92\x23\x02"), CKIT_OK);
    cr_expect_eq(letters, 2);
    cr_expect_eq(ckit_as_int(received), 2);
}

Test(wire, unknown_fields_and_kinds_are_ignored)
{
    cr_expect_eq(SAY("\x93\x63\x81\xa1x\xc0\xc3"), CKIT_OK);
    cr_expect_eq(SAY(LETTER("\x98") "\x05\xc0\x80\xc4\x01z"), CKIT_OK);
    cr_expect_eq(letters, 1);
}

Test(wire, a_packet_that_is_not_for_this_host_is_refused_and_changes_nothing)
{
    expect_refusal(ckit_deliver(peer.kit, "GET / HTTP/1.1", 14, NULL), "not a C-Kit packet");
    expect_refusal(ckit_deliver(peer.kit, "\xdd\xff\xff\xff\xff", 5, NULL), "not a C-Kit packet");
    expect_refusal(ckit_deliver(peer.kit,
                                "\x93\x01\xa3"
                                "far\xa4ne",
                                9, NULL),
                   "not a C-Kit packet");
    expect_refusal(ckit_deliver(peer.kit, "\x92\x01\x05", 3, NULL), "a bad `from`");
    expect_refusal(ckit_deliver(peer.kit, "", 0, NULL), "not a C-Kit packet");
    peer.version = 2;
    expect_refusal(peer_send_at(&peer, 0, "", 0), "wire version 2, and this host speaks 1");
    peer.version = 1;
    peer.to = "other";
    expect_refusal(peer_send_at(&peer, 0, "", 0), "for the host other");
    peer.to = "near";
    peer.lease = CKIT_SECONDS(5);
    expect_refusal(peer_send_at(&peer, 0, "", 0), "its lease is 5 s, and this host's is 3600 s");
    peer.lease = CKIT_SECONDS(3600);
    cr_expect_eq(SAY(LETTER("\x95") "\x01"), CKIT_OK);
    cr_expect_eq(letters, 1);
}

Test(wire, a_packet_of_another_session_is_not_read)
{
    peer.kit_session += 100;
    cr_expect_eq(SAY(LETTER("\x95") "\x01"), CKIT_OK);
    cr_expect_eq(letters, 0);
}

static void begin_again(void)
{
    peer.sent = peer.read = peer.stream.size = 0;
    peer_shake_hands(&peer);
}

#define EXPECT_BAD(literal, words) (expect_refusal(SAY(literal), words), begin_again())

Test(wire, a_bad_message_ends_the_session_and_says_what_is_wrong)
{
    EXPECT_BAD("\xdd\xff\xff\xff\xff", "5 bytes that are not a message");
    EXPECT_BAD(LETTER("\x95") "\x01\x01", "not a message");
    EXPECT_BAD("\x92\x23\x02", "first `send` has no names");
    EXPECT_BAD(LETTER("\x94"), "`send` message has a bad `content`");
    EXPECT_BAD(LETTER("\x95") "\xa2\xc3\x28", "bad `content`");     /* not UTF-8 */
    EXPECT_BAD(LETTER("\x95") "\xa2z\0", "bad `content`");          /* a NUL */
    EXPECT_BAD(LETTER("\x95") "\xca\x7f\xc0\0\0", "bad `content`"); /* not a number */
    EXPECT_BAD(LETTER("\x95") "\xd4\x01x", "bad `content`");        /* a variable */
    EXPECT_BAD(LETTER("\x95") "\x91\xa1p", "bad `content`");        /* no arguments */
    EXPECT_BAD("\x99\x20\x01\x01\xc0\xc0\xc0\xc0\xc0\x09", "`report` message has a bad `outcome`");
    EXPECT_BAD("\x98\x03\xc0\xc0\xc0\xc0\x00\xa1M\xa1N", "`hello` message has a bad `port`");
    expect_refusal(peer_send_at(&peer, 0, "\x04\0\0\x01", 4), "the limit is 64 MiB");
    cr_expect_eq(letters, 0);
}

/* ---- The public test suite of MessagePack ---- */

static ckit_status say_with(const char *before, size_t size, const char *hex)
{
    msgpack_sbuffer message = {0};

    msgpack_sbuffer_write(&message, before, size);
    for (const char *at = hex; *at; at += at[2] ? 3 : 2) {
        char byte = (char)strtol((char[]){at[0], at[1], '\0'}, NULL, 16);
        msgpack_sbuffer_write(&message, &byte, 1);
    }

    ckit_status status = peer_say(&peer, message.data, message.size);
    msgpack_sbuffer_destroy(&message);
    return status;
}

static bool is_received(const json_t *sample, const char *hex)
{
    const json_t *number = json_object_get(sample, "number"),
                 *big = json_object_get(sample, "bignum");
    const json_t *string = json_object_get(sample, "string");

    if (string)
        return ckit_kind_of(received) == CKIT_STRING &&
               strcmp(ckit_name(received), json_string_value(string)) == 0;
    if (strncmp(hex, "ca", 2) == 0 || strncmp(hex, "cb", 2) == 0)
        return ckit_kind_of(received) == CKIT_FLOAT &&
               ckit_as_float(received) == json_number_value(number);
    if (number || big)
        return ckit_kind_of(received) == CKIT_INT &&
               ckit_as_int(received) ==
                   (big ? strtoll(json_string_value(big), NULL, 10) : json_integer_value(number));
    return ckit_kind_of(received) == CKIT_BOOL &&
           ckit_as_bool(received) == json_is_true(json_object_get(sample, "bool"));
}

static bool is_term(const json_t *sample, const char *hex)
{
    bool too_large = strncmp(hex, "cf", 2) == 0 && hex[3] >= '8';

    return !too_large && (json_object_get(sample, "bool") || json_object_get(sample, "number") ||
                          json_object_get(sample, "bignum") || json_object_get(sample, "string"));
}

/* Every encoding must be passed over as an unknown field, and those that are terms must be read. */
Test(wire, every_encoding_of_the_public_suite_is_accepted)
{
    json_t *suite = json_load_file(test_data("data/msgpack/msgpack-test-suite.json"), 0, NULL);
    json_t *samples, *sample, *encoding;
    const char *group;
    size_t i, j, passed_over = 0, read = 0;

    json_object_foreach(suite, group, samples)
    {
        json_array_foreach(samples, i, sample)
        {
            json_array_foreach(json_object_get(sample, "msgpack"), j, encoding)
            {
                const char *hex = json_string_value(encoding);
                int before = letters;

                cr_assert_eq(say_with(LETTER("\x97") "\xc3\xc0", 10, hex), CKIT_OK, "%s: %s", group,
                             hex);
                passed_over += letters > before;
                if (!is_term(sample, hex))
                    continue;
                cr_assert_eq(say_with(LETTER("\x95"), 8, hex), CKIT_OK, "%s", hex);
                cr_expect(is_received(sample, hex), "%s", hex);
                read++;
            }
        }
    }
    cr_expect_eq(passed_over, 233);
    cr_expect_geq(read, 150);
    json_decref(suite);
}

Test(wire, arrays_may_have_any_width_of_header)
{
    cr_expect_eq(SAY(LETTER("\xdc\0\x05") "\xdd\0\0\0\x02\xc0\xdc\0\x01\xc0"), CKIT_OK);
    cr_expect_str_eq(ckit_text(peer.kit, received), "[[]]");
}
