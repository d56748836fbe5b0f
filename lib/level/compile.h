/* The whole way from an editor's file to a level's bytes: import, check against the schema, turn
 * the light into colours, write.
 */
#ifndef LEVEL_COMPILE_H
#define LEVEL_COMPILE_H

#include "base/target.h"
#include "level/model.h"
#include "level/schema/schema.h"

typedef enum level_layout {
    LAYOUT_KILN,
    LAYOUT_CLASSIC
} level_layout_t;

typedef struct level_options {
    target_t target;
    level_layout_t layout;
    const schema_t
        *schema;        /* may be NULL; for the classic layout it passed schema_check_classic() */
    const char *wanted; /* the one level to take from the file; NULL for all */
    const char *root;   /* as for sheet_look_for() */
    bool light_colours;
} level_options_t;

/* Reads the levels of a file, or the wanted one. On success there is at least one. */
bool level_read(job_t *job, const char *path, const level_options_t *options, level_list_t *levels);

/* Leaves the level as it was written, for a preview or a report to use. */
bool level_compile(job_t *job, level_t *level, const level_options_t *options, bytes_t *file);

/* What --level calls it: its name in the editor, or else its file's without the extension. */
const char *level_title(arena_t *arena, const level_t *level);

#endif
