/* The queue of notices. */
#include "step/notice.h"

#include "knowledge/answer.h"

static size_t size_of(enum notice_kind kind)
{
    return kind == NOTICE_START ? offsetof(struct notice, arbitrator) : sizeof(struct notice);
}

struct notice *notice_post(struct context *context, enum notice_kind kind, ckit_id id)
{
    struct notice *notice = store_take(&context->store, size_of(kind));

    notice->kind = kind;
    notice->id = id;
    list_add(&context->notices, &notice->node);
    return notice;
}

void notice_destroy(struct store *store, struct notice *notice)
{
    if (notice->kind != NOTICE_START) {
        answer_destroy(store, notice->answer);
        charge_release(store, &notice->charge);
        ending_release(store, &notice->ending);
    }
    store_give(store, notice, size_of(notice->kind));
}
