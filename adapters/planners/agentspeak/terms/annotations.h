/* A literal's annotations, which are a set: a list with no repeats, or NULL for none. */
#ifndef AGENTSPEAK_ANNOTATIONS_H
#define AGENTSPEAK_ANNOTATIONS_H

#include "terms/term.h"

term *annotations_union(struct heap *heap, term *some, term *others);
term *annotations_difference(struct heap *heap, term *some, term *unwanted);

/* The literal's annotation of this name and arity, or NULL. */
term *annotation_find(const term *literal, const char *name, uint32_t arity);
/* The literal with these annotations in place of its own. */
term *with_annotations(struct heap *heap, term *literal, term *annotations);
/* The literal with one more annotation. */
term *annotate(struct heap *heap, term *literal, term *annotation);
term *without_sources(struct heap *heap, term *literal);
/* The literal with source(self), unless it names a source already. */
term *with_some_source(struct heap *heap, term *literal);
/* The literal with source(`source`) as its only source. Those that it had, but for `self`, annotate
 * that source: p[source(a)] from b is p[source(b)[source(a)]]. */
term *with_nested_source(struct heap *heap, term *literal, term *source);

#endif
