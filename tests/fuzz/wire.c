/* Gives a kit the input as a packet, and then each value in it as a message from a host that is
 * both its member and its superior. A small `port` or `id` stands for one that the kit has used. */
#include "../support/peer.h"

enum { PORT = 1, ID = 2, GREETING = 5 };

struct known {
    uint64_t ports[2], ids[PEER_IDS];
    size_t count;
};

static void hold(ckit_role *role, const ckit_instruction *instruction, void *context)
{
    (void)context;
    ckit_progress(role, instruction->id, instruction->task);
}

static void ignore(ckit_role *role, const ckit_answer *answer, void *context)
{
    (void)role;
    (void)answer;
    (void)context;
}

static void set_up(ckit *kit)
{
    static const ckit_role_table table = {.size = sizeof table, .instruct = hold};
    static const char *const watched[] = {"sum(_)", "min < 3", "vote", "p(?x) and not q(?x)"};
    ckit_agent *near = ckit_agent_create(kit, "N", NULL);
    ckit_role *role = ckit_role_create(near, &(ckit_role_options){.table = &table});

    for (ckit_merge merge = 0; merge < CKIT_MERGE_CUSTOM; merge++)
        ckit_set_merge(kit, ckit_merge_name(merge), merge, NULL, NULL);
    ckit_add_member(ckit_agent_create(kit, "G", &(ckit_agent_options){.host = "far"}), near);
    ckit_add_member(near, ckit_agent_create(kit, "M", &(ckit_agent_options){.host = "far"}));
    ckit_offer(role, ckit_parse(kit, "dig"), NULL);
    ckit_tell(role, ckit_parse(kit, "sum(1)"), ckit_int(kit, 1));
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++) {
        ckit_watch(role, ckit_parse(kit, watched[i]),
                   &(ckit_watch_options){.via = i % 2 ? "G" : NULL}, ignore, NULL);
        ckit_watch(role, ckit_parse(kit, watched[i]), NULL, ignore, NULL);
        ckit_ask(role, ckit_parse(kit, watched[i]), &(ckit_ask_options){.fresh = true}, ignore,
                 NULL);
    }
    ckit_goal(role, ckit_parse(kit, "haul"), NULL, NULL, NULL);
    ckit_desire(role, ckit_parse(kit, "lift"), NULL, NULL, NULL);
}

static void listen_to_kit(struct peer *peer, struct known *known)
{
    for (const msgpack_object_array *fields; (fields = peer_hear(peer));) {
        uint64_t code = fields->ptr[0].via.u64;

        if ((code == 3 || code == 5) && fields->size > GREETING)
            known->ports[code == 5] = fields->ptr[GREETING].via.u64;
        else if (fields->size > ID && fields->ptr[ID].type == MSGPACK_OBJECT_POSITIVE_INTEGER)
            known->ids[known->count++ % PEER_IDS] = fields->ptr[ID].via.u64;
    }
}

static void substitute(msgpack_object *message, size_t field, const uint64_t *known, size_t count)
{
    msgpack_object *value = message->type == MSGPACK_OBJECT_ARRAY && message->via.array.size > field
                                ? &message->via.array.ptr[field]
                                : NULL;

    if (value && value->type == MSGPACK_OBJECT_POSITIVE_INTEGER && value->via.u64 < count)
        value->via.u64 = known[value->via.u64];
}

/* A byte gives each message's length. One that the kit accepts as it stands is safe to unpack. */
static void say(struct peer *peer, struct peer *taster, const struct known *known,
                const char *bytes, size_t size)
{
    msgpack_unpacked message = {0};
    msgpack_sbuffer packed = {0};

    if (peer_say(taster, bytes, size) != CKIT_OK) {
        taster->sent = taster->stream.size = 0;
        peer_shake_hands(taster);
        return;
    }
    msgpack_unpack_next(&message, bytes, size, NULL);
    substitute(&message.data, PORT, known->ports, 2);
    substitute(&message.data, ID, known->ids, PEER_IDS);
    msgpack_pack_object(&(msgpack_packer){&packed, msgpack_sbuffer_write}, message.data);
    peer_say(peer, packed.data, packed.size);
    msgpack_sbuffer_destroy(&packed);
    msgpack_unpacked_destroy(&message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct peer peer, taster;
    struct known known = {0};

    peer_begin(&peer);
    peer_begin(&taster);
    set_up(peer.kit);
    peer_shake_hands(&peer);
    peer_shake_hands(&taster);
    for (size_t at = 0; at < size && data[at] < size - at; at += 1 + data[at]) {
        listen_to_kit(&peer, &known);
        say(&peer, &taster, &known, (const char *)data + at + 1, data[at]);
    }
    ckit_deliver(peer.kit, data, size, NULL);
    peer_send_at(&peer, peer.sent, data, size);
    peer_end(&taster);
    peer_end(&peer);
    return 0;
}
