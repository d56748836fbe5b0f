/* From an editor's file to the model. The editor is recognised from the content, never from the
 * name. Each has an importer: one file under importers/, and one row in import.c.
 */
#ifndef LEVEL_IMPORT_H
#define LEVEL_IMPORT_H

#include "level/model.h"

typedef struct level_source {
    const char *path;
    bytes_t text;       /* decoded to UTF-8, with a NUL after it */
    const json_t *json; /* the parsed text if it starts as a JSON object does; else NULL */
    const char *wanted; /* what --level names, or NULL; an importer may leave the others unread */
    const char *root;   /* as for sheet_look_for() */
} level_source_t;

typedef struct level_importer {
    const char *editor; /* "Weltmeister" */
    bool (*recognises)(const level_source_t *source);
    /* Adds a level, or several, to `levels`. It has failed if it added an error. */
    void (*run)(job_t *job, const level_source_t *source, level_list_t *levels);
} level_importer_t;

extern const level_importer_t tiled_importer, ldtk_importer, weltmeister_importer;

/* Past the white space and JavaScript comments at the start of a text. */
const char *level_past_comments(const char *at);

/* Adds the levels of `file`, which has a NUL after it. `wanted` and `root` are as in
 * level_source_t. */
bool level_import(job_t *job, const char *path, bytes_t file, const char *wanted, const char *root,
                  level_list_t *levels);

#endif
