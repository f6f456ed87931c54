/* The table of errands, and their letters. */
#include "coalitions/errand.h"

#include "directory.h"
#include "post.h"

enum { MOST_ARGUMENTS = 6 };

static int id_order(const void *id, const struct tree_node *node)
{
    return COMPARE(*(const ckit_id *)id, OWNER(node, struct errand, node)->id);
}

void errand_begin(struct errand *errand, const struct arbitrator *agent,
                  void (*advance)(struct errand *, const struct notice *))
{
    errand->kit = agent->context->kit;
    errand->id = next_id(agent->context);
    errand->agent = term_keep(agent->name);
    errand->incarnation = agent->incarnation;
    errand->advance = advance;
    tree_insert(&errand->kit->errands, &errand->node, &errand->id, id_order);
}

static void expire(struct deadline *deadline)
{
    struct errand *errand = OWNER(deadline, struct errand, deadline);

    errand->advance(errand, NULL);
}

void errand_set_deadline(struct errand *errand, ckit_time delay)
{
    deadline_set(&errand->kit->context, &errand->deadline, delay, expire);
}

void errand_end(struct errand *errand)
{
    deadline_clear(&errand->kit->context, &errand->deadline);
    tree_remove(&errand->kit->errands, &errand->node);
    term_release(kit_store(errand->kit), errand->agent);
}

struct errand *errand_find(const ckit *kit, ckit_id id)
{
    return TREE_FIND(&kit->errands, &id, id_order, struct errand, node);
}

ckit_agent *errand_agent(const struct errand *errand)
{
    ckit_agent *agent = directory_find_here(errand->agent);

    return agent && agent->arbitrator.incarnation == errand->incarnation ? agent : NULL;
}

void errands_take_notice(ckit *kit, const struct notice *notice)
{
    struct errand *errand = errand_find(kit, notice->id);

    if (notice->kind == NOTICE_FORM)
        former_serve_goal(notice->arbitrator, notice->id);
    else if (errand)
        errand->advance(errand, notice);
}

/* ---- Letters ---- */

void errand_write(const struct arbitrator *from, struct address to, const char *verb, ckit_id id,
                  size_t count, const ckit_term *const *arguments)
{
    struct store *store = store_of(from);
    const ckit_term *all[MOST_ARGUMENTS] = {term_int(store, (int64_t)id)};

    for (size_t i = 0; i < count; i++)
        all[1 + i] = arguments[i];
    post_letter(
        from->context->kit, MESSAGE_FORM,
        &(struct letter){
            .from = from->name,
            .from_host = from->host,
            .role = from->name,
            .to = to.name,
            .to_host = to.host,
            .content = term_build(store, CKIT_COMPOUND, term_string(store, verb), 1 + count, all),
        });
}

/* A form has a letter for each argument: `i`nteger, `n`ame, `t`ask, `l`ist, or `_` for anything. */
static bool has_form(const ckit_term *content, const char *form)
{
    if (content->count < strlen(form))
        return false;
    for (size_t i = 0; form[i]; i++) {
        const ckit_term *argument = content->args[i];

        if ((form[i] == 'i' && argument->kind != CKIT_INT) ||
            (form[i] == 'n' && (argument->kind != CKIT_STRING || argument->count == 0)) ||
            (form[i] == 't' && !term_is_named(argument)) ||
            (form[i] == 'l' && argument->kind != CKIT_LIST))
            return false;
    }
    return true;
}

void errands_take_letter(ckit *kit, const struct letter *letter)
{
    static const struct {
        const char *verb, *form;
        void (*take)(const struct form_letter *letter);
    } verbs[] = {
        {"enquire", "it_", candidate_on_enquiry},  /* task, whether groups may answer */
        {"reply", "ii_", former_on_reply},         /* level, price or false */
        {"found", "intiil", steward_on_founding},  /* name, task, min, max, [[member, host]...] */
        {"invite", "i_", candidate_on_invitation}, /* whether the receiver is the former */
        {"stands", "i", former_on_standing},
    };
    const ckit_term *content = letter->content;

    for (size_t i = 0; content->kind == CKIT_COMPOUND && i < sizeof verbs / sizeof *verbs; i++)
        if (strcmp(term_text(content->name), verbs[i].verb) == 0 &&
            has_form(content, verbs[i].form))
            verbs[i].take(&(struct form_letter){
                .kit = kit,
                .agent = directory_find_on(letter->to, letter->to_host),
                .from = {letter->from, letter->from_host},
                .to = {letter->to, letter->to_host},
                .id = (ckit_id)content->args[0]->whole,
                .arguments = content->args + 1,
            });
}
