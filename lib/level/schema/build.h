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
bool schema_add_setting(job_t *job, schema_t *schema, schema_type_t *type,
                        schema_setting_t setting);

/* Works out the table of setting types and the hash. */
void schema_finish(arena_t *arena, schema_t *schema);

/* "TestTube" for Impact's "EntityTestTube"; any other name as it is. */
const char *schema_short_name(const char *name);

/* For a message that names a second place. */
const char *schema_place_text(arena_t *arena, place_t place);

/* The readers. All C files are read together, since types are listed in one and used in others. */
bool schema_read_json(job_t *job, schema_t *schema, const char *path, bytes_t contents);
bool schema_read_c(job_t *job, schema_t *schema, const c_file_t *files, size_t count);

/* How the header that we write begins, by which it is told from the game's own source. */
#define SCHEMA_HEADER_OPENING "/* Written by levelc --header"

#endif
