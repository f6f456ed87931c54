/* A survey is work that is priced like any other, and then listed in place of being placed. */
#include "execution/survey.h"

#include "execution/owner.h"
#include "execution/pricing.h"
#include "step/notice.h"

void survey_start(struct arbitrator *arbitrator, ckit_id request, const ckit_term *actor,
                  const ckit_term *task, const struct charge *served)
{
    struct charge charge = {.task = task ? task : actor,
                            .origin = served ? served->origin : arbitrator->name,
                            .work = request,
                            .priority = CKIT_MAX_PRIORITY + 1,
                            .share = served ? served->share : (ckit_share){1, 1}};

    owner_create(work_create(arbitrator, task ? WORK_SURVEY : WORK_ROSTER, request, &charge, NULL),
                 request, actor);
}

static bool is_actuator(const struct work *work, const struct link *link)
{
    return link->state == LINK_ACTIVE && !choice_excludes(work, link) &&
           (work->kind == WORK_ROSTER || offer_of(link, work->charge.task));
}

static bool ask_prices(struct work *work)
{
    struct shortlist list = {.work = work, .wanted = 1};

    TREE_EACH (link, &work->arbitrator->constituents, struct link, node)
        if (is_actuator(work, link))
            *ARRAY_PUSH(store_of(work->arbitrator), &list.options) =
                (struct option){.offer = offer_of(link, work->charge.task)};

    bool needed = pricing_is_needed(&list);
    if (needed)
        pricing_start(&list);
    shortlist_free(&list);
    return needed;
}

static const ckit_term *describe(const struct work *work, const struct link *link)
{
    struct store *store = store_of(work->arbitrator);
    const struct offer *offer =
        work->kind == WORK_SURVEY ? offer_of(link, work->charge.task) : NULL;
    const struct regard *regard = regard_find(work, link);
    const ckit_term *price = term_bool(store, false);
    term_array patterns = {0};

    if (offer && offer->advert.pricing == CKIT_PRICE_FIXED)
        price = term_float(store, offer->advert.price);
    else if (regard && regard->priced)
        price = term_float(store, regard->price);
    TREE_EACH (each, &link->offers, struct offer, in_link)
        terms_push(store, &patterns, each->advert.pattern);

    const ckit_term *fields[] = {link->peer, term_list(store, patterns.count, patterns.items),
                                 term_int(store, offer ? offer->advert.level : 0), price};
    terms_free(store, &patterns);
    return term_list(store, 4, fields);
}

void survey_advance(struct work *work)
{
    struct store *store = store_of(work->arbitrator);
    term_array actuators = {0};

    if (work->kind == WORK_SURVEY && !work->regards.root && ask_prices(work))
        return;
    TREE_EACH (link, &work->arbitrator->constituents, struct link, node)
        if (is_actuator(work, link))
            terms_push(store, &actuators, describe(work, link));
    notice_post(work->arbitrator->context, NOTICE_ACTUATORS, work->id)->ending.result =
        term_keep(term_list(store, actuators.count, actuators.items));
    terms_free(store, &actuators);
    work_end(work, (struct ending){0}, true);
}

ckit_candidate survey_candidate(const ckit_term *item)
{
    return (ckit_candidate){.name = term_text(item->args[0]),
                            .displaces = (int32_t)item->args[2]->whole,
                            .priced = item->args[3]->kind == CKIT_FLOAT,
                            .price = ckit_as_float(item->args[3])};
}
