/* How the readers of JSON and C fill a schema. Each call reports what it refuses. */
#ifndef LEVEL_SCHEMA_BUILD_H
#define LEVEL_SCHEMA_BUILD_H

#include "level/schema/c_tokens.h"
#include "level/schema/value.h"

/* Of all types together, where a common setting counts once for each. */
#define SCHEMA_MOST_SETTINGS 250000U

/* NULL after an error. The address holds until the next type is added. */
schema_type_t *schema_add_type(job_t *job, schema_t *schema, const char *name, place_t place);

bool schema_set_size(job_t *job, schema_type_t *type, place_t place, double width, double height);

/* `animation` may be NULL. */
bool schema_set_sprite(job_t *job, schema_type_t *type, place_t place, const char *sprite,
                       const char *animation);

/* Gives a name the next id, unless it has one. */
uint32_t schema_setting_id(arena_t *arena, schema_t *schema, const char *name);

bool schema_add_default(job_t *job, place_t place, schema_setting_t *setting, typed_value_t given);
/* It gets its name's id, unless it has one. */
bool schema_add_setting(job_t *job, schema_t *schema, schema_type_t *type,
                        schema_setting_t setting);

/* Works out the table of setting types and the hash. */
void schema_finish(arena_t *arena, schema_t *schema);

/* "TestTube" for Impact's "EntityTestTube"; any other name as it is. */
const char *schema_short_name(const char *name);

/* What `EntityTestTube`, `TestTube` and `test_tube` have in common. */
const char *schema_plain_spelling(arena_t *arena, const char *name);

/* As the header spells a name: "KILN_SETTING_FOG_NEAR" for that prefix and `fogNear`. */
const char *schema_constant(arena_t *arena, const char *prefix, const char *name);

/* For a message that names a second place. */
const char *schema_place_text(arena_t *arena, place_t place);

/* Editors. Their enums are read before the code, which may name them, and their classes after it.
 */

/* NULL after an error. Its values are added next. */
schema_enum_t *schema_add_enum(job_t *job, schema_t *schema, const char *name, place_t place);
bool schema_add_enum_value(job_t *job, schema_enum_t *enumeration, const char *value,
                           place_t place);

/* `uses` has a bit for each schema_use_t. For each use, the first class of a name is the one that
 * counts. The address holds until the next class is added. */
schema_type_t *schema_add_class(arena_t *arena, schema_t *schema, const char *name, uint32_t uses,
                                place_t place);

/* Names that give one constant, such as `Color` and `color`, share its id, unless one class has
 * both. */
bool schema_add_member(job_t *job, schema_t *schema, schema_type_t *owner, schema_setting_t member);

/* Makes an entity type of each class for objects or tiles, or adds to the code's type of that name.
 */
bool schema_merge_classes(job_t *job, schema_t *schema);

/* A project or a file of types, as one editor saves it. */
typedef struct schema_editor {
    bool (*recognises)(const json_t *root);
    void (*read_enums)(job_t *job, schema_t *schema, const json_t *root);
    void (*read_classes)(job_t *job, schema_t *schema, const json_t *root);
} schema_editor_t;

extern const schema_editor_t schema_tiled, schema_ldtk;

/* Tiled's objecttypes.xml in the shape of its objecttypes.json; NULL after an error. */
const json_t *schema_tiled_from_xml(job_t *job, const char *path, bytes_t text);

/* The readers. All C files are read together, since types are listed in one and used in others. */
bool schema_read_json(job_t *job, schema_t *schema, const json_t *root);
/* The first `named_count` are those of --entities, and the rest what they include. */
bool schema_read_c(job_t *job, schema_t *schema, const c_file_list_t *files, size_t named_count);

#define SCHEMA_MOST_SOURCE_BYTES ((size_t)64 << 20)

/* Finds what each #include names, and adds the files that are not among them yet. */
bool c_follow_includes(job_t *job, c_file_list_t *files);

bool schema_is_our_header(arena_t *arena, const char *path);

/* How the header that we write begins, by which it is told from the game's own source. */
#define SCHEMA_HEADER_OPENING "/* Written by levelc --header"

#endif
