/* Builds the tree of a file's values, with their positions, from libyaml's events. */
#include "model.h"
#include "refusal.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#define CORE_TAG "tag:yaml.org,2002:"

/* An alias shares the anchored value, but counts against the limits as the copy that it acts as. */
typedef struct anchor {
    const char *name;
    ckit_config node;
    size_t values, height;
    bool complete;
} anchor;

/* A list or a map whose end has not come yet. */
typedef struct collection {
    ckit_config node;
    anchor *anchor;
    size_t first_item, values_before, height;
    bool flow;
    long open_parentheses; /* of a term that a comma has split */
} collection;

typedef struct builder {
    ckit_mission *mission;
    const char *text;
    size_t length;
    collection open[CKIT_MAX_MISSION_DEPTH];
    size_t depth, values;
    struct array items; /* of all the open collections, outermost first */
    void *anchors;      /* for tsearch() */
    bool has_document;
} builder;

static ckit_config node_at(const yaml_event_t *event, ckit_config_kind kind)
{
    return (ckit_config){
        .kind = kind, .line = event->start_mark.line + 1, .column = event->start_mark.column + 1};
}

static collection *innermost(builder *tree)
{
    return tree->depth ? &tree->open[tree->depth - 1] : NULL;
}

/* ---- Limits ---- */

static bool count_values(builder *tree, const ckit_config *place, size_t count)
{
    tree->values += count;
    if (tree->values <= CKIT_MAX_MISSION_VALUES)
        return true;
    ckit_mission_error(tree->mission, place,
                       "the file has more than the limit of %d values, counting each alias as a "
                       "copy; write agents that are alike as a range, such as R1..R8",
                       CKIT_MAX_MISSION_VALUES);
    return false;
}

static bool fits_depth(builder *tree, const ckit_config *place, size_t height)
{
    if (tree->depth + height <= CKIT_MAX_MISSION_DEPTH)
        return true;
    ckit_mission_error(tree->mission, place, "lists and maps nest deeper than the limit of %d",
                       CKIT_MAX_MISSION_DEPTH);
    return false;
}

/* ---- Anchors ---- */

static int by_name(const void *a, const void *b)
{
    return strcmp(((const anchor *)a)->name, ((const anchor *)b)->name);
}

/* A later anchor hides an earlier one of the same name. NULL if memory ran out. */
static anchor *add_anchor(builder *tree, const yaml_char_t *name)
{
    anchor *added = ckit_mission_allocate(tree->mission, 1, sizeof *added);
    const char *copy = mission_copy_text(tree->mission, (char *)name, strlen((char *)name));
    if (!added || !copy)
        return NULL;
    added->name = copy;
    anchor **slot = tsearch(added, &tree->anchors, by_name);
    if (!slot) {
        ckit_mission_no_memory(tree->mission);
        return NULL;
    }
    return *slot = added;
}

static void complete_anchor(anchor *named, ckit_config node, size_t values, size_t height)
{
    *named = (anchor){named->name, node, values, height, .complete = true};
}

/* ---- Values ---- */

static bool add_item(builder *tree, ckit_config node, size_t height)
{
    collection *parent = innermost(tree);
    if (!parent) {
        tree->mission->root = node;
        return true;
    }
    if (height >= parent->height)
        parent->height = height + 1;
    ckit_config *item = mission_add(tree->mission, &tree->items, sizeof *item);
    if (item)
        *item = node;
    return item != NULL;
}

static bool add_alias(builder *tree, const yaml_event_t *event)
{
    const char *name = (const char *)event->data.alias.anchor;
    ckit_config place = node_at(event, CKIT_CONFIG_NULL);
    anchor **found = tfind(&(anchor){.name = name}, &tree->anchors, by_name);
    if (found && (*found)->complete)
        return count_values(tree, &place, (*found)->values) &&
               fits_depth(tree, &place, (*found)->height) &&
               add_item(tree, (*found)->node, (*found)->height);
    if (found)
        ckit_mission_error(tree->mission, &place, "*%s is inside the value that it names", name);
    else
        ckit_mission_error(tree->mission, &place,
                           "unknown alias *%s; put &%s before an earlier value", name, name);
    place.text = "";
    place.faulty = true;
    return count_values(tree, &place, 1) && add_item(tree, place, 0);
}

static void check_tag(builder *tree, ckit_config *node, const yaml_char_t *tag)
{
    static const char *const known[] = {"!",
                                        CORE_TAG "str",
                                        CORE_TAG "int",
                                        CORE_TAG "float",
                                        CORE_TAG "bool",
                                        CORE_TAG "null",
                                        CORE_TAG "seq",
                                        CORE_TAG "map",
                                        CORE_TAG "merge",
                                        NULL};
    if (!tag || mission_is_listed(known, (const char *)tag))
        return;
    ckit_mission_error(tree->mission, node, "unknown tag %s; put text that starts with ! in quotes",
                       (const char *)tag);
    node->faulty = true;
}

static bool is_text(const yaml_event_t *event)
{
    const char *tag = (const char *)event->data.scalar.tag;
    if (tag)
        return strcmp(tag, "!") == 0 || strcmp(tag, CORE_TAG "str") == 0;
    return event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
}

/* In {do: move(a, b)} YAML sees "move(a" and "b)". Reports the first piece, and marks them all. */
static void check_split_term(builder *tree, ckit_config *node)
{
    collection *parent = innermost(tree);
    if (!parent || !parent->flow || (node->quoted && parent->open_parentheses == 0))
        return;
    bool continues = parent->open_parentheses > 0;
    for (const char *at = node->text; !node->quoted && (at = strpbrk(at, "()")); at++)
        if (*at == '(' || parent->open_parentheses > 0)
            parent->open_parentheses += *at == '(' ? 1 : -1;
    if (!continues && parent->open_parentheses > 0)
        ckit_mission_error(
            tree->mission, node,
            "the term \"%s\" is not closed: inside {...} or [...] YAML splits a term "
            "at a comma or a bracket, so the term needs quotes",
            node->text);
    node->faulty |= continues || parent->open_parentheses > 0;
}

static bool add_scalar(builder *tree, const yaml_event_t *event)
{
    size_t length = event->data.scalar.length;
    ckit_config node = node_at(event, CKIT_CONFIG_STRING);
    node.text = mission_copy_text(tree->mission, (char *)event->data.scalar.value, length);
    if (!node.text || !count_values(tree, &node, mission_scalar_weight(length)))
        return false;
    node.quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    node.verbatim = event->start_mark.line == event->end_mark.line &&
                    event->end_mark.column - event->start_mark.column ==
                        count_characters(node.text, length) + (node.quoted ? 2 : 0);
    if (!is_text(event))
        node.kind = mission_scalar_kind(node.text);
    if (strlen(node.text) < length) {
        ckit_mission_error(tree->mission, &node, "text cannot hold the character U+0000");
        node.faulty = true;
    }
    check_tag(tree, &node, event->data.scalar.tag);
    check_split_term(tree, &node);
    if (event->data.scalar.anchor) {
        anchor *named = add_anchor(tree, event->data.scalar.anchor);
        if (!named)
            return false;
        complete_anchor(named, node, mission_scalar_weight(length), 0);
    }
    return add_item(tree, node, 0);
}

static bool open_collection(builder *tree, ckit_config node, const yaml_char_t *anchor_name,
                            const yaml_char_t *tag, bool flow)
{
    collection opened = {.node = node,
                         .first_item = tree->items.count,
                         .values_before = tree->values,
                         .height = 1,
                         .flow = flow};
    if (!fits_depth(tree, &node, 1) || !count_values(tree, &node, 1))
        return false;
    check_tag(tree, &opened.node, tag);
    opened.anchor = anchor_name ? add_anchor(tree, anchor_name) : NULL;
    tree->open[tree->depth++] = opened;
    return !anchor_name || opened.anchor;
}

static bool make_list(ckit_mission *mission, ckit_config *list, const ckit_config *items,
                      size_t count)
{
    ckit_config *copy = ckit_mission_allocate(mission, count, sizeof *copy);
    if (!copy)
        return false;
    list->items = memcpy(copy, items, count * sizeof *copy);
    list->count = count;
    return true;
}

static bool close_collection(builder *tree)
{
    collection *closed = &tree->open[--tree->depth];
    size_t count = tree->items.count - closed->first_item;
    tree->items.count = closed->first_item;
    if (count > 0) {
        const ckit_config *items = (ckit_config *)tree->items.items + closed->first_item;
        bool made = closed->node.kind == CKIT_CONFIG_MAP
                        ? mission_make_map(tree->mission, &closed->node, items, count)
                        : make_list(tree->mission, &closed->node, items, count);
        if (!made)
            return false;
    }
    if (closed->anchor)
        complete_anchor(closed->anchor, closed->node, tree->values - closed->values_before,
                        closed->height);
    return add_item(tree, closed->node, closed->height);
}

static bool begin_document(builder *tree, const yaml_event_t *event)
{
    ckit_config place = node_at(event, CKIT_CONFIG_NULL);
    if (tree->has_document) {
        ckit_mission_error(tree->mission, &place,
                           "a second document starts here; a mission is one, so remove the ---");
        return false;
    }
    return tree->has_document = true;
}

static bool take_event(builder *tree, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_DOCUMENT_START_EVENT:
        return begin_document(tree, event);
    case YAML_ALIAS_EVENT:
        return add_alias(tree, event);
    case YAML_SCALAR_EVENT:
        return add_scalar(tree, event);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(tree, node_at(event, CKIT_CONFIG_LIST),
                               event->data.sequence_start.anchor, event->data.sequence_start.tag,
                               event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
    case YAML_MAPPING_START_EVENT:
        return open_collection(tree, node_at(event, CKIT_CONFIG_MAP),
                               event->data.mapping_start.anchor, event->data.mapping_start.tag,
                               event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_collection(tree);
    default:
        return true;
    }
}

static void explain(builder *tree, const yaml_parser_t *parser)
{
    const collection *inside = innermost(tree);
    report_refusal(&(refusal){.mission = tree->mission,
                              .text = tree->text,
                              .length = tree->length,
                              .open_flow = inside && inside->flow ? &inside->node : NULL,
                              .in_split_term = inside && inside->open_parentheses > 0},
                   parser);
}

static bool take_events(builder *tree, yaml_parser_t *parser)
{
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) {
            explain(tree, parser);
            return false;
        }
        bool taken = take_event(tree, &event), last = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!taken || last)
            return taken;
    }
}

bool mission_build_tree(ckit_mission *mission, const char *text, size_t length)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        ckit_mission_no_memory(mission);
        return false;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    builder tree = {.mission = mission, .text = text, .length = length};
    mission->root = (ckit_config){.text = "", .line = 1, .column = 1};
    bool built = take_events(&tree, &parser);
    while (tree.anchors)
        tdelete(*(anchor **)tree.anchors, &tree.anchors, by_name);
    free(tree.items.items);
    yaml_parser_delete(&parser);
    return built;
}
