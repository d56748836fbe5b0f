/* A game's C files taken together, with what the readers of declarations and of code look up. */
#ifndef LEVEL_SCHEMA_C_SOURCE_H
#define LEVEL_SCHEMA_C_SOURCE_H

#include "level/schema/build.h"

/* A macro or a function. */
typedef struct c_definition {
    const c_file_t *file;
    const c_token_t *name;
    const c_token_t *parameters; /* their opening bracket; NULL for a macro without any */
    const c_token_t *body;       /* for a function, its opening brace */
    bool is_ambiguous;           /* there is another of its name, in the same reach */
    place_t other;               /* where that is */
} c_definition_t;

typedef struct c_definitions {
    LIST(c_definition_t) all;
    map_t *by_file; /* names to indices into `all`, for each file */
    map_t anywhere;
} c_definitions_t;

/* `entity_vtab_t entity_vtab_NAME = {...}`, by which high_impact finds a type's code. */
typedef struct c_vtab {
    const c_file_t *file;
    const c_token_t *name;
    const char *type_name;
} c_vtab_t;

typedef struct c_source {
    const c_file_t *files;
    c_definitions_t macros, functions;
    LIST(c_vtab_t) vtabs; /* in the order of the source */
    map_t field_types;    /* "debris.count" to a kiln_type, for ENTITY_DEFINE's ints and bools */
} c_source_t;

/* It leaves out the macros that c_preprocess() never reached. */
c_source_t c_source_index(arena_t *arena, const c_file_t *files, size_t count);

/* The one in `file`, or else the only one anywhere. NULL if there is none, or no telling which. */
const c_definition_t *c_find(const c_source_t *source, const c_definitions_t *definitions,
                             const c_file_t *file, const c_token_t *name);

/* Reads a literal, or a macro that stands for one, and moves `*at` past it. `source` is NULL where
 * macros have been expanded. */
bool c_literal(arena_t *arena, const c_source_t *source, const c_file_t *file, const c_token_t **at,
               typed_value_t *literal);

/* What a number stored in a variable of this C type is: an int, a bool, or else a float. */
kiln_type c_number_type(const c_token_t *type_name);

/* Adds the settings that a vtab's `.settings` function reads, but for those that `type` has. */
bool c_infer_settings(job_t *job, const c_source_t *source, const c_vtab_t *vtab, schema_t *schema,
                      schema_type_t *type);

#endif
