/* The arguments of a declaration whose macros have been expanded. Each call reports what it
 * refuses, unless it says otherwise.
 */
#ifndef LEVEL_SCHEMA_C_ARGUMENTS_H
#define LEVEL_SCHEMA_C_ARGUMENTS_H

#include "level/schema/c_source.h"

typedef struct c_arguments {
    job_t *job;
    const schema_t *schema;
    const c_file_t *file; /* that the declaration is in */
} c_arguments_t;

/* The first argument: a string, or words joined by dots. `*at` is moved past it. */
const char *c_read_name(const c_arguments_t *reader, const c_token_t **at);

/* Reads `width, height)`. It reports nothing unless `is_required`. */
bool c_read_size(const c_arguments_t *reader, const c_token_t *at, bool is_required,
                 double size[2]);

bool c_read_setting(const c_arguments_t *reader, const c_token_t *call, schema_setting_t *setting);

#endif
