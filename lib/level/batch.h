/* What every tool that compiles many levels at once does alike. */
#ifndef LEVEL_BATCH_H
#define LEVEL_BATCH_H

#include "level/compile.h"

/* Checks the options, and loads their schema from `entities`, which may be empty. */
bool level_prepare(job_t *job, level_options_t *options, const text_list_t *entities);

/* What one of the levels that level_read() found in `path` is called in a folder or a pack, with no
 * extension: its title if there are several or one was wanted, and else the file's name. */
const char *level_output_name(arena_t *arena, const char *path, const level_options_t *options,
                              const level_list_t *levels, size_t index);

#endif
