/* The close of a story: what still waits and why, and what the adapters have to say. */
#include "record.h"
#include "story.h"

#include <inttypes.h>

static void tell_waiting(struct output *output, const struct wanted *wanted)
{
    struct draft draft = {0};

    draft_add(&draft, "  ");
    draft_add_plain(&draft, wanted->owner);
    draft_add(&draft, " still waits for %s", output_term(output, wanted->task));
    draft_add_reason(&draft, ledger_reason(wanted));
    output_line(output, draft_finish(&draft));
}

static void add_value(struct draft *draft, struct output *output, const ckit_term *value)
{
    if (ckit_kind_of(value) == CKIT_FLOAT)
        draft_add(draft, "%.1f", ckit_as_float(value));
    else
        draft_add(draft, "%s", output_term(output, value));
}

/* One line has the field's plain values, and each record inside it follows, indented. */
static void tell_field(struct output *output, const ckit_term *field, int indent)
{
    const ckit_term *content = ckit_arg(field, 0);
    size_t count = is_record(content) ? ckit_arity(content) : 0, plain = 0;
    struct draft draft = {0};

    draft_add(&draft, "%*s", indent, "");
    draft_add_plain(&draft, ckit_name(field));
    draft_add(&draft, count > 0 ? ":" : ": ");
    if (count == 0)
        add_value(&draft, output, content);
    for (size_t i = 0; i < count; i++) {
        const ckit_term *inner = ckit_arg(content, i);

        if (is_record(ckit_arg(inner, 0)))
            continue;
        draft_add(&draft, plain++ > 0 ? ", " : " ");
        draft_add_plain(&draft, ckit_name(inner));
        draft_add(&draft, " ");
        add_value(&draft, output, ckit_arg(inner, 0));
    }
    output_line(output, draft_finish(&draft));
    for (size_t i = 0; i < count; i++)
        if (is_record(ckit_arg(ckit_arg(content, i), 0)))
            tell_field(output, ckit_arg(content, i), indent + 2);
}

void story_summary(struct output *output, const struct ledger *ledger, const ckit_term *parts)
{
    const struct wanted *wanted = ledger_next_waiting(ledger, NULL);
    uint64_t messages = ckit_messages_total(output->kit);
    struct draft draft = {0};

    draft_add(&draft, "Ended at %.1fs, after %" PRIu64 " message%s.%s",
              (double)ckit_now(output->kit) / (double)CKIT_SECONDS(1), messages,
              messages == 1 ? "" : "s", wanted ? "" : " Nothing is waiting.");
    output_line(output, draft_finish(&draft));
    for (; wanted; wanted = ledger_next_waiting(ledger, wanted))
        tell_waiting(output, wanted);
    for (size_t i = 0; parts && i < ckit_arity(parts); i++)
        tell_field(output, ckit_arg(parts, i), 2);
}
