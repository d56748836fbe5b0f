/* Names that are short, and that change as little as they can when a project grows. */
#ifndef PROJECT_NAMES_H
#define PROJECT_NAMES_H

#include "base/map.h"
#include "base/text.h"

/* Replaces each path by its last part, or by as many of its last parts as tell it from the rest.
 * They are compared as they are, or else as C constants. Those that nothing tells apart stay whole.
 */
void names_shorten(arena_t *arena, const char **paths, size_t count, bool as_constants);

/* `prefix` and `name` as a macro's name, in capitals. */
const char *names_constant(arena_t *arena, const char *prefix, const char *name);

/* `name`, or if it is taken, `name` with `joint` and the first free number from 2. */
const char *names_unique(arena_t *arena, map_t *taken, const char *name, const char *joint);

/* As strcmp(), but "level2" comes before "level10". */
int names_compare(const char *a, const char *b);

#endif
