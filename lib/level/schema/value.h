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

/* Sets the type and list flag from "int", "entity[]" and the like. */
bool schema_parse_type(job_t *job, place_t place, const char *text, schema_setting_t *setting);

/* "int", as it is declared. */
const char *schema_type_name(kiln_type type);

/* Fails if the value cannot be meant as one of that type. An entity is its name, as text. */
bool schema_convert(arena_t *arena, typed_value_t given, kiln_type wanted, schema_value_t *result);

/* For messages: "the text 'x'", and "a whole number". */
const char *schema_describe_value(arena_t *arena, typed_value_t given);
const char *schema_describe_type(kiln_type type);

/* The value of a hexadecimal digit, or 16 for anything else. */
uint32_t schema_digit(uint8_t code);

#endif
