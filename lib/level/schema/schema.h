/* What a game says about its entities: their types, and the settings that each one reads.
 *
 * A schema is read from the game's C source, from JSON or from an editor's project, and is constant
 * from then on, so that many levels and threads can share it. Type ids count from 1 in the order
 * given. A setting's id belongs to its name, whichever types have it, and counts from 1 in order of
 * first appearance.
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

/* An editor's enum. A setting of it is an int: the value's index, or a bit for each flag. */
typedef struct schema_enum {
    const char *name;
    text_list_t values;
    map_t value_indices;
    bool is_flags;
    place_t place;
} schema_enum_t;

/* A setting as one entity type has it. */
typedef struct schema_setting {
    const char *name;
    uint32_t id;
    kiln_type type; /* of each item, if it is a list; none stands for `any` */
    bool is_list;
    const schema_enum_t *enumeration; /* NULL unless the number is one of these */
    const char *folder; /* for a path: the real one that its default starts from; or NULL */
    LIST(schema_value_t) defaults; /* none, one, or a list's items */
    const char *description;       /* "" if it has none */
    place_t place;
} schema_setting_t;

typedef struct schema_type {
    const char *name;
    uint32_t id;
    double width, height; /* the default size; 0 if there is none */
    LIST(schema_setting_t) settings;
    LIST(size_t) defaulted;                   /* the indices of those that have a default */
    map_t setting_indices, setting_constants; /* by name, and as the header spells that */
    place_t place;

    /* What previews draw it as; each NULL if not given. `sprite` is a picture's path in the project
     * without extensions, or a tail of that path. No level holds them, so the hash does not. */
    const char *sprite, *animation;
    place_t sprite_place;

    bool is_open; /* only an editor declares it, so there is no telling what the code reads */
} schema_type_t;

/* What an editor's class may be given to. */
typedef enum schema_use {
    SCHEMA_USE_OBJECT,
    SCHEMA_USE_TILE,
    SCHEMA_USE_MAP,
    SCHEMA_USE_LAYER,
    SCHEMA_USE_TILESET,
    SCHEMA_USE_PROPERTY,
    SCHEMA_USE_LDTK_LEVEL, /* all have the one class, SCHEMA_LDTK_LEVEL */
    SCHEMA_USE_COUNT
} schema_use_t;

#define SCHEMA_LDTK_LEVEL "level"

typedef struct schema {
    LIST(schema_type_t) types; /* by id - 1 */
    text_list_t setting_names; /* by id - 1 */

    /* A kiln_type by id, after an unused entry: the table that kiln_classic_open() takes, of
     * setting_names.count + 1 entries. KILN_TYPE_NONE where entity types disagree. */
    const uint8_t *setting_types;

    uint32_t hash; /* of all that decides a level's bytes; never 0 */
    map_t type_indices, type_spellings, setting_ids, constant_ids;
    size_t setting_count; /* of all types together */

    /* From editors. A class has no id; one for objects or tiles is among `types` too. */
    LIST(schema_type_t) classes;
    LIST(const schema_enum_t *) enums;
    map_t class_indices[SCHEMA_USE_COUNT], enum_indices;
    bool has_tiled_project; /* then a Tiled object may have a class that nothing declares */
    size_t own_setting_ids; /* how many the code has; those of editors come after */
    bool has_own_types;     /* from C or our JSON */
} schema_t;

/* Reads what --entities names: C files, folders of them, JSON files and editors' projects. NULL
 * after an error. */
const schema_t *schema_load(job_t *job, const char *const *paths, size_t count);

/* The same from one file in memory, which has a NUL after it. */
const schema_t *schema_parse(job_t *job, const char *path, bytes_t contents);

/* NULL if there is none. `EntityTestTube` and `test_tube` find each other, unless several types
 * are spelled that much alike. `arena` is for scratch. */
const schema_type_t *schema_find_type(const schema_t *schema, arena_t *arena, const char *name);
const schema_setting_t *schema_find_setting(const schema_type_t *type, const char *name);

const schema_type_t *schema_find_class(const schema_t *schema, schema_use_t use, const char *name);
const schema_enum_t *schema_find_enum(const schema_t *schema, const char *name);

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
