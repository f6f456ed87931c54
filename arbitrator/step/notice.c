/* The queue of notices. */
#include "step/notice.h"

#include "knowledge/answer.h"

struct notice *notice_post(struct context *context, enum notice_kind kind, ckit_id id)
{
    struct notice *notice = NEW(&context->store, struct notice);

    notice->kind = kind;
    notice->id = id;
    list_add(&context->notices, &notice->node);
    return notice;
}

void notice_destroy(struct store *store, struct notice *notice)
{
    answer_destroy(store, notice->answer);
    charge_release(store, &notice->charge);
    ending_release(store, &notice->ending);
    DELETE(store, notice);
}
