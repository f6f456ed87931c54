/* Heartbeats are worked out from the messages, by the kit's own rule and alike for every
 * organisation: once two hosts have exchanged a message, each sends one whenever it has been silent
 * towards the other for a fifth of the lease. */
#include "traffic.h"

struct tally {
    UT_hash_handle hh;
    int64_t count;
    char name[];
};

/* Two agents or two hosts. */
struct pair {
    UT_hash_handle hh;
    const struct tally *ends[2]; /* in order of address */
    ckit_time spoke_at[2];
    bool has_spoken[2];
};

static struct tally *count_for(struct stage *stage, struct tally **tallies, const char *name)
{
    size_t length = strlen(name);
    struct tally *tally;

    HASH_FIND(hh, *tallies, name, length, tally);
    if (!tally && (tally = stage_take(stage, 1, sizeof *tally + length + 1))) {
        memcpy(tally->name, name, length + 1);
        HASH_ADD_KEYPTR(hh, *tallies, tally->name, length, tally);
        if (!tally->hh.tbl)
            stage_no_memory(stage);
    }
    if (tally)
        tally->count++;
    return tally;
}

static struct pair *pair_of(struct stage *stage, struct pair **pairs, const struct tally *a,
                            const struct tally *b, ckit_time now)
{
    bool in_order = (uintptr_t)a < (uintptr_t)b;
    struct pair wanted = {.ends = {in_order ? a : b, in_order ? b : a}, .spoke_at = {now, now}};
    struct pair *pair;

    HASH_FIND(hh, *pairs, wanted.ends, sizeof wanted.ends, pair);
    if (!pair && (pair = NEW(stage, struct pair))) {
        *pair = wanted;
        HASH_ADD(hh, *pairs, ends, sizeof pair->ends, pair);
        if (!pair->hh.tbl)
            stage_no_memory(stage);
    }
    return pair;
}

static void on_message(const ckit_event *event, void *context)
{
    struct traffic *traffic = context;
    struct stage *stage = traffic->stage;

    if (traffic->letters_only && (!event->term || strcmp(event->agent, event->peer) == 0))
        return;
    traffic->messages++;
    count_for(stage, &traffic->kinds, traffic->letters_only ? ckit_name(event->term) : event->name);

    const struct tally *from = count_for(stage, &traffic->agents, event->agent);

    pair_of(stage, &traffic->channels, from, count_for(stage, &traffic->agents, event->peer), 0);
}

static void break_silence(struct traffic *traffic, struct pair *way, bool side, ckit_time now)
{
    traffic->heartbeats += (now - way->spoke_at[side]) / traffic->heartbeat;
    way->spoke_at[side] = now;
}

/* Where a message was bound is known only when the next one sets out. */
static void arrive(struct traffic *traffic)
{
    ckit_time now = traffic->sent_at;
    struct pair *way =
        traffic->from ? pair_of(traffic->stage, &traffic->ways, traffic->from, traffic->to, now)
                      : NULL;
    bool side = way && way->ends[1] == traffic->from;

    traffic->from = NULL;
    if (!way)
        return;
    traffic->between_hosts++;
    traffic->writes += !way->has_spoken[side] || way->spoke_at[side] < now;
    way->has_spoken[side] = true;
    break_silence(traffic, way, side, now);
}

static void on_crossing(const ckit_event *event, void *context)
{
    struct traffic *traffic = context;

    if (traffic->letters_only ? !event->term : strcmp(event->name, "heartbeat") == 0)
        return;
    if (strcmp(event->name, "roster") == 0 && !(event->flags & CKIT_FLAG_RELAYED)) {
        traffic->messages++; /* it is from a host, so no agent has told of it */
        count_for(traffic->stage, &traffic->kinds, event->name);
    }

    struct tally *from = count_for(traffic->stage, &traffic->hosts, event->host);

    if (!(event->flags & CKIT_FLAG_RELAYED)) {
        arrive(traffic);
        traffic->from = from;
        traffic->sent_at = event->time;
    }
    traffic->to = count_for(traffic->stage, &traffic->hosts, event->peer_host);
    traffic->crossings++;
    traffic->bytes += event->number;
}

void traffic_observe(struct traffic *traffic)
{
    ckit *kit = traffic->stage->kit;

    stage_check(traffic->stage, ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_MESSAGE), on_message,
                                             traffic) == CKIT_OK &&
                                    ckit_observe(kit, CKIT_EVENT_BIT(CKIT_EVENT_CROSSING),
                                                 on_crossing, traffic) == CKIT_OK);
}

static json_t *list_kinds(const struct tally *kind)
{
    json_t *kinds = json_object();

    for (; kind; kind = kind->hh.next)
        if (json_object_set_new(kinds, kind->name, json_integer(kind->count)) != 0) {
            json_decref(kinds);
            return NULL;
        }
    return kinds;
}

json_t *traffic_figures(struct traffic *traffic)
{
    const struct tally *busiest = NULL;

    arrive(traffic);
    for (struct pair *way = traffic->ways; way; way = way->hh.next) {
        break_silence(traffic, way, false, ckit_now(traffic->stage->kit));
        break_silence(traffic, way, true, ckit_now(traffic->stage->kit));
    }
    for (const struct tally *host = traffic->hosts; host; host = host->hh.next)
        if (!busiest || host->count > busiest->count)
            busiest = host;
    /* clang-format off */
    return json_pack("{sI so sI sI sI sI sI sI ss? sI sI}",
                     "messages", (json_int_t)traffic->messages,
                     "by_kind", list_kinds(traffic->kinds),
                     "between_hosts", (json_int_t)traffic->between_hosts,
                     "writes", (json_int_t)traffic->writes,
                     "crossings", (json_int_t)traffic->crossings,
                     "bytes", (json_int_t)traffic->bytes,
                     "arbitrators", (json_int_t)HASH_COUNT(traffic->agents),
                     "channels", (json_int_t)HASH_COUNT(traffic->channels),
                     "busiest_host", busiest ? busiest->name : NULL,
                     "busiest_load", (json_int_t)(busiest ? busiest->count : 0),
                     "heartbeats", (json_int_t)traffic->heartbeats);
    /* clang-format on */
}

void traffic_free(struct traffic *traffic)
{
    HASH_CLEAR(hh, traffic->kinds);
    HASH_CLEAR(hh, traffic->agents);
    HASH_CLEAR(hh, traffic->hosts);
    HASH_CLEAR(hh, traffic->channels);
    HASH_CLEAR(hh, traffic->ways);
}
