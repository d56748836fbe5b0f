/* What the files of the LDtk importer share.
 *
 * A project holds definitions, which its levels name by a uid, and levels, which name each other by
 * an iid. Each level gets only the tilesets that it uses.
 */
#ifndef LEVEL_IMPORTERS_LDTK_LDTK_H
#define LEVEL_IMPORTERS_LDTK_LDTK_H

#include "level/importers/intake.h"

/* Definitions by uid. */
typedef struct ldtk_index {
    map_t positions;
    LIST(const json_t *) records;
} ldtk_index_t;

typedef struct ldtk_tileset {
    level_tileset_t result; /* read when a level first uses it */
    uint32_t saved_columns; /* that its tiles' ids count by, if the picture's size has changed */
    size_t last_user;       /* the number of the last level that did, from 1 */
    uint32_t index;         /* among that level's tilesets */
} ldtk_tileset_t;

typedef struct ldtk {
    intake_t intake;
    job_t *job;
    arena_t *arena;
    const char *folder; /* the project's */
    const char *root;   /* as for sheet_look_for() */
    ldtk_index_t layer_definitions, entity_definitions, tileset_definitions;
    ldtk_tileset_t *tilesets; /* one for each definition */
    map_t level_positions;    /* by iid, and by uid as old projects have it */
    text_list_t level_names;
    map_t level_files;
    size_t cell_count; /* of the levels before this one */

    /* The level being read. */
    level_t *level;
    size_t level_number;
    map_t entity_indices; /* by iid */
} ldtk_t;

/* definitions.c */

void ldtk_read_definitions(ldtk_t *ldtk, const json_t *definitions);

/* NULL if there is none with that uid, or `uid` is absent or null. */
const json_t *ldtk_definition(ldtk_t *ldtk, const ldtk_index_t *index, const json_t *uid);

/* Adds that tileset to the level unless it is there, and gives its index; or KILN_NO_INDEX. */
uint32_t ldtk_use_tileset(ldtk_t *ldtk, const json_t *uid);

/* NULL if the project has none with that uid. */
const ldtk_tileset_t *ldtk_tileset(const ldtk_t *ldtk, const json_t *uid);

/* What a saved tile id is in the picture as it is now; or -1 if the picture has lost that tile. */
int64_t ldtk_current_id(const ldtk_tileset_t *tileset, int64_t id);

/* fields.c */

/* The name of the level with that iid or uid; NULL if the project has none. */
const char *ldtk_level_name(const ldtk_t *ldtk, const char *id);

/* Adds a level's or an entity's fields to its settings, and links to other levels to its
 * attributes. */
void ldtk_read_fields(ldtk_t *ldtk, const json_t *record, level_settings_t *settings,
                      level_settings_t *attributes);

/* Adds a rectangle of a tileset, as "name.tileset", "name.x" and so on. */
void ldtk_add_rectangle(ldtk_t *ldtk, const char *name, const json_t *rectangle,
                        level_settings_t *settings);

/* Adds an array of texts as a list, unless it is empty. */
void ldtk_add_texts(ldtk_t *ldtk, const char *name, const json_t *texts,
                    level_settings_t *settings);

/* layers.c */

void ldtk_read_layers(ldtk_t *ldtk, const json_t *instances);

/* cells.c. Both take a layer that has its size and cells. `tileset` may be NULL. */

void ldtk_read_values(ldtk_t *ldtk, const json_t *record, level_layer_t *layer);
void ldtk_read_tiles(ldtk_t *ldtk, const json_t *record, const ldtk_tileset_t *tileset,
                     level_layer_t *layer);

/* The two numbers of an array such as `px`; `fallback` if it is absent. */
level_point_t ldtk_pair(job_t *job, const json_t *pair, level_point_t fallback);

#endif
