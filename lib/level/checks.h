/* The checks of a level that need no schema. schema_apply() runs them, after its own.
 *
 * They warn only where the editor's conventions make a mistake certain. In Weltmeister a name is an
 * entity's identity, and `target.1` refers to one. In Tiled and LDtk a name is a label that many
 * objects may share, until something refers to it.
 */
#ifndef LEVEL_CHECKS_H
#define LEVEL_CHECKS_H

#include "level/model.h"

/* How many words a check compares in search of "did you mean", for a whole level. Without a limit,
 * many mistakes among many names would take quadratic time. */
#define LEVEL_MOST_COMPARISONS 200000U

/* Also turns references by name into indices. Gives, for each entity, whether one led to it. */
const bool *level_check_names(job_t *job, level_t *level);

/* Leaves out sheets whose tile_count is not known. */
void level_check_tiles(job_t *job, const level_t *level);

#endif
