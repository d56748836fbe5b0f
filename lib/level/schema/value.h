/* The types of settings, and what may stand for a value of each. Defaults in a schema and settings
 * in a level go by the same rules.
 */
#ifndef LEVEL_SCHEMA_VALUE_H
#define LEVEL_SCHEMA_VALUE_H

#include "level/model.h"
#include "level/schema/schema.h"

/* A value as it was written. */
typedef struct typed_value {
    kiln_type type;
    schema_value_t value;
} typed_value_t;

typed_value_t schema_typed(level_value_t value);
typed_value_t schema_typed_json(job_t *job, const json_t *value);

/* Sets the type and list flag from "int", "entity[]", an enum's name and the like. */
bool schema_parse_type(job_t *job, const schema_t *schema, place_t place, const char *text,
                       schema_setting_t *setting);

/* "int", as it is declared. */
const char *schema_type_name(kiln_type type);

/* Fails if the value cannot be meant as one of that type. An entity is its name, as text. */
bool schema_convert(arena_t *arena, typed_value_t given, kiln_type wanted, schema_value_t *result);

/* The same for a setting, whose enum takes its values' names, or their numbers. */
bool schema_convert_for(arena_t *arena, typed_value_t given, const schema_setting_t *setting,
                        schema_value_t *result);

/* The constant of an enum's value. */
int32_t schema_enum_number(const schema_enum_t *enumeration, size_t index);

/* For messages: "the text 'x'", and "a whole number". */
const char *schema_describe_value(arena_t *arena, typed_value_t given);
const char *schema_describe_type(arena_t *arena, const schema_setting_t *setting);

/* The value of a hexadecimal digit, or 16 for anything else. */
uint32_t schema_digit(uint8_t code);

#endif
