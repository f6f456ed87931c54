/* The close of a story: what still waits and why, and what the adapters have to say. */
#include "record.h"
#include "story.h"

#include <inttypes.h>

static void tell_waiting(struct output *output, const struct wanted *wanted)
{
    struct draft draft;

    ckit_draft_open(&draft);
    ckit_draft_add(&draft, "  ");
    ckit_draft_add_plain(&draft, wanted->owner);
    ckit_draft_add(&draft, " still waits for %s", ckit_output_term(output, wanted->task));
    ckit_draft_add_reason(&draft, ckit_ledger_reason(wanted));
    ckit_output_line(output, ckit_draft_close(&draft));
}

static void add_value(struct draft *draft, struct output *output, const ckit_term *value)
{
    if (ckit_kind_of(value) == CKIT_FLOAT)
        ckit_draft_add(draft, "%.1f", ckit_as_float(value));
    else
        ckit_draft_add(draft, "%s", ckit_output_term(output, value));
}

/* One line has the field's plain values, and each record inside it follows, indented. */
static void tell_field(struct output *output, const ckit_term *field, int indent)
{
    const ckit_term *content = ckit_arg(field, 0);
    size_t count = ckit_is_record(content) ? ckit_arity(content) : 0, plain = 0;
    struct draft draft;

    ckit_draft_open(&draft);
    ckit_draft_add(&draft, "%*s", indent, "");
    ckit_draft_add_plain(&draft, ckit_name(field));
    ckit_draft_add(&draft, count > 0 ? ":" : ": ");
    if (count == 0)
        add_value(&draft, output, content);
    for (size_t i = 0; i < count; i++) {
        const ckit_term *inner = ckit_arg(content, i);

        if (ckit_is_record(ckit_arg(inner, 0)))
            continue;
        ckit_draft_add(&draft, plain++ > 0 ? ", " : " ");
        ckit_draft_add_plain(&draft, ckit_name(inner));
        ckit_draft_add(&draft, " ");
        add_value(&draft, output, ckit_arg(inner, 0));
    }
    ckit_output_line(output, ckit_draft_close(&draft));
    for (size_t i = 0; i < count; i++)
        if (ckit_is_record(ckit_arg(ckit_arg(content, i), 0)))
            tell_field(output, ckit_arg(content, i), indent + 2);
}

void ckit_story_summary(struct output *output, const struct ledger *ledger, const ckit_term *parts)
{
    const struct wanted *wanted = ckit_ledger_next_waiting(ledger, NULL);
    uint64_t messages = ckit_messages_total(output->kit);
    struct draft draft;

    ckit_draft_open(&draft);
    ckit_draft_add(&draft, "Ended at %.1fs, after %" PRIu64 " message%s.%s",
                   (double)ckit_now(output->kit) / (double)CKIT_SECONDS(1), messages,
                   messages == 1 ? "" : "s", wanted ? "" : " Nothing is waiting.");
    ckit_output_line(output, ckit_draft_close(&draft));
    for (; wanted; wanted = ckit_ledger_next_waiting(ledger, wanted))
        tell_waiting(output, wanted);
    for (size_t i = 0; parts && i < ckit_arity(parts); i++)
        tell_field(output, ckit_arg(parts, i), 2);
}
