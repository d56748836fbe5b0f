/* Names in generated C, made of users' text. */
#ifndef BASE_C_NAME_H
#define BASE_C_NAME_H

#include "base/text.h"

typedef enum c_name_use {
    C_NAME_MACRO,
    C_NAME_OBJECT /* an array or function that the linker sees */
} c_name_use_t;

/* Whether it has only letters, digits and underscores, starts as such a name may, and is no
 * keyword. */
bool c_name_is_valid(const char *name, c_name_use_t use);

/* `text` itself if that is valid. Otherwise each run of other characters becomes an underscore, and
 * `prefix` and an underscore go first if it is still not. The caller checks for clashes. */
const char *c_name_from(arena_t *arena, const char *text, c_name_use_t use, const char *prefix);

#endif
