/* Each kind of file has a dumper: one source file here, and one row in dump.c. */
#ifndef DUMP_DUMP_H
#define DUMP_DUMP_H

#include "base/job.h"

typedef struct dump_settings {
    bool json;
    const char *png, *heights, *extract;
    text_list_t entities;
} dump_settings_t;

/* Reads a file of any kind, adds its summary or JSON to `out`, and queues what `settings` ask for.
 */
bool dump_file(job_t *job, const char *path, const dump_settings_t *settings, buffer_t *out);

/* The options that only some kinds have a use for. */
enum {
    DUMP_PNG = 1,
    DUMP_HEIGHTS = 2,
    DUMP_EXTRACT = 4,
    DUMP_ENTITIES = 8
};

typedef struct dump {
    const char *path;
    bytes_t file;       /* a file with a Kiln header has been checked, and is in the host's order */
    uint8_t byte_order; /* that such a file had on disk; else 0 */
    const dump_settings_t *settings;
    buffer_t *out; /* for the summary, or the JSON */
} dump_t;

typedef struct dumper {
    const char *noun; /* "a level" */
    uint8_t kind;     /* KILN_KIND_...; or 0, and then: */
    bool (*recognises)(const char *path, bytes_t file);
    uint32_t options; /* DUMP_... */
    void (*run)(job_t *job, const dump_t *dump);
} dumper_t;

/* Levels */
extern const dumper_t level_dumper, classic_dumper;

/* Textures */
extern const dumper_t texture_dumper, tpl_dumper, sprite_dumper;

/* Terrain */
extern const dumper_t terrain_dumper;

/* Packs */
extern const dumper_t pack_dumper, art_dumper, catalogue_dumper;

#endif
