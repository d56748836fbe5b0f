/* What the stages of build.h hand to each other. */
#ifndef PROJECT_PROJECT_H
#define PROJECT_PROJECT_H

#include "level/compile.h"
#include "pack/pack.h"
#include "project/art/art.h"
#include "project/rules.h"

#define COMMON_SET "common"
#define SETTINGS_NAME "kiln.json"

/* A file of the project. */
typedef struct source {
    const char *path;
    const char *name; /* from the project's folder, with forward slashes */
    file_use_t use;   /* a picture's stays automatic until the levels have been read */
    bool is_world;
    file_settings_t settings;
    bytes_t contents; /* if it is packed as it is */
} source_t;

/* A picture that has been read, for levels or for a sprite. */
typedef struct painting {
    const char *name;
    file_settings_t settings;
    picture_t picture; /* no frames if it could not be read */
    art_style_t style;
    bool has_lost_colours; /* to a budget */
    size_t reported_for;   /* the last level that was told so, from 1 */
} painting_t;

typedef struct project_level {
    const char *name;
    const char *source_name;
    level_t *model;
    file_settings_t settings;
    bytes_t file;
    album_t *album;    /* NULL if it has no art */
    index_list_t sets; /* that its entities' sprites are in */
} project_level_t;

/* A sprite, or one of its tags. */
typedef struct project_animation {
    const char *sprite;
    const char *tag; /* NULL for the whole sprite */
    uint32_t set;
    scenery_sprite_t shown; /* with its id */
} project_animation_t;

typedef struct project_set {
    const char *name;
    album_t *album; /* NULL if it has only files */
} project_set_t;

/* A plain texture, a terrain or any other file. */
typedef struct project_entry {
    pack_file_t file;
    const source_t *source;
    uint32_t set; /* or KILN_NO_INDEX */
} project_entry_t;

typedef struct need {
    pack_file_t file;
    uint32_t role;        /* KILN_NEED_... */
    const album_t *album; /* if it is an art file */
} need_t;

typedef struct bundle {
    const char *name;
    const project_level_t *level; /* NULL for a set */
    LIST(need_t) needs;
    uint64_t bytes;
} bundle_t;

typedef struct project {
    job_t *job;
    project_options_t options;
    const char *output, *header;
    rules_t rules;
    const char *real_folder; /* that names start from */
    level_options_t level_options;
    const char *schema_editor; /* whose levels alone get the schema; NULL for all */

    LIST(source_t) sources;
    map_t source_indices; /* by real path */
    LIST(project_level_t) levels;
    LIST(painting_t *) paintings;
    map_t painting_indices;
    LIST(project_set_t) sets;
    map_t set_indices;
    LIST(project_animation_t) animations; /* by id - 1 */
    LIST(project_entry_t) entries;
    art_texture_list_t textures;
    art_usage_t *usages; /* by painting */
    LIST(bundle_t) bundles;
    bytes_t pack;
    const char *ids; /* as C */
    uint32_t shrink; /* for the pictures that allow it */
} project_t;

bool project_is_settings_file(const char *path);

/* The stages, in order. Each returns whether the job is still free of errors. */
bool project_find_sources(project_t *project, const text_list_t *operands);
bool project_read_levels(project_t *project);
bool project_sort_pictures(project_t *project);
bool project_make_sprites(project_t *project);
bool project_make_sceneries(project_t *project);
bool project_fit_budgets(project_t *project); /* which runs the rest, again if it has to */
bool project_make_entries(project_t *project);
bool project_make_art(project_t *project);
bool project_make_bundles(project_t *project);
bool project_make_pack(project_t *project);

/* A file's name in the project, wherever it is. */
const char *project_name_of(const project_t *project, arena_t *arena, const char *real_path);

/* The source at a real path, or NULL. */
source_t *project_source_at(const project_t *project, const char *real_path);

/* The index of a set, which is added if it is new. */
uint32_t project_set_named(project_t *project, const char *name);

/* Gives a picture that has been read its colour key and its style, and lists it. */
void project_add_painting(project_t *project, painting_t *painting, uint32_t colour_key);

bool project_shrinks_texture(const project_t *project, const source_t *source);

/* The method that an entry is stored by, given its setting. */
uint32_t project_method(const project_t *project, uint32_t compress);

/* The ids as C, and their hash. */
const char *project_ids(const project_t *project, uint32_t *hash);
bool project_write_catalogue(const project_t *project, uint32_t ids_hash, bytes_t *file);

/* Takes back the header that was queued last, and gives it without its first line. */
const char *project_take_header(job_t *job);

/* `declaration` is of the pack's array, or "". */
void project_output_header(const project_t *project, const char *declaration);

#endif
