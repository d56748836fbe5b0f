/* What a game says about its entities: their types, and the settings that each one reads.
 *
 * A schema is read from the game's C source or from JSON, and is constant from then on, so that
 * many levels and threads can share it. Type ids count from 1 in the order given. A setting's id
 * belongs to its name, whichever types have it, and counts from 1 in order of first appearance.
 */
#ifndef LEVEL_SCHEMA_SCHEMA_H
#define LEVEL_SCHEMA_SCHEMA_H

#include "base/job.h"
#include "kiln_format_level.h"

struct level;

/* Ids have 16 bits in both layouts. */
#define SCHEMA_MOST_IDS 65535U

/* One value of a default. */
typedef struct schema_value {
    double number;    /* an int, a float, a bool, or a colour as 0xRRGGBBAA */
    const char *text; /* a string */
} schema_value_t;

/* A setting as one entity type has it. */
typedef struct schema_setting {
    const char *name;
    uint32_t id;
    kiln_type type; /* of each item, if it is a list; none stands for `any` */
    bool is_list;
    LIST(schema_value_t) defaults; /* none, one, or a list's items */
    const char *description;       /* "" if it has none */
    place_t place;
} schema_setting_t;

typedef struct schema_type {
    const char *name;
    uint32_t id;
    double width, height; /* the default size; 0 if there is none */
    LIST(schema_setting_t) settings;
    LIST(size_t) defaulted; /* the indices of those that have a default */
    map_t setting_indices;
    place_t place;

    /* What previews draw it as; each NULL if not given. `sprite` is a picture's path in the project
     * without extensions, or a tail of that path. No level holds them, so the hash does not. */
    const char *sprite, *animation;
    place_t sprite_place;
} schema_type_t;

typedef struct schema {
    LIST(schema_type_t) types; /* by id - 1 */
    text_list_t setting_names; /* by id - 1 */

    /* A kiln_type by id, after an unused entry: the table that kiln_classic_open() takes, of
     * setting_names.count + 1 entries. KILN_TYPE_NONE where entity types disagree. */
    const uint8_t *setting_types;

    uint32_t hash; /* of all that decides a level's bytes; never 0 */
    map_t type_indices, type_spellings, setting_ids;
    size_t setting_count; /* of all types together */
} schema_t;

/* Reads what --entities names: C files, folders of them, and JSON files. NULL after an error. */
const schema_t *schema_load(job_t *job, const char *const *paths, size_t count);

/* The same from one file in memory, which has a NUL after it. */
const schema_t *schema_parse(job_t *job, const char *path, bytes_t contents);

/* NULL if there is none. `EntityTestTube` and `test_tube` find each other, unless several types
 * are spelled that much alike. `arena` is for scratch. */
const schema_type_t *schema_find_type(const schema_t *schema, arena_t *arena, const char *name);
const schema_setting_t *schema_find_setting(const schema_type_t *type, const char *name);

/* Fails unless each setting id has one type, which the classic layout needs. */
bool schema_check_classic(job_t *job, const schema_t *schema);

/* Queues the C header that kiln_declare.h describes, to be left untouched if it is the same. */
bool schema_output_header(job_t *job, const schema_t *schema, const char *path);

/* Checks a freshly imported level, reporting all that is wrong with it. With a schema it also gives
 * the level its ids, sizes, defaults and hash, and each setting its declared type. `schema` may be
 * NULL; then the level stays as it is. A setting that no code reads is kept, with id 0, and
 * `for_classic` makes the warning say that the layout leaves it out. */
bool schema_apply(job_t *job, const schema_t *schema, struct level *level, bool for_classic);

#endif
