/* Finds the declarations in C source as a compiler would see them, with their macros expanded.
 *
 * Each file that no other includes is gone through with all that it includes. The compiler's -D
 * flags and system headers are not known, so a name that the source never mentions may or may not
 * be defined. Both branches of a condition on one are followed, and afterwards a name may have two
 * values, which is an error if a declaration uses it. The exception is `#ifndef X` straight before
 * `#define X`: that is a guard or a default, and is taken.
 */
#ifndef LEVEL_SCHEMA_C_PREPROCESS_H
#define LEVEL_SCHEMA_C_PREPROCESS_H

#include "level/schema/c_tokens.h"

/* The macros that declare something. */
#define C_DECLARATIONS "KILN_ENTITY KILN_SETTING KILN_COMMON_SETTING KILN_SPRITE EDITOR_SIZE"

typedef struct c_site {
    const c_file_t *file;
    const c_token_t *token; /* in its code */
} c_site_t;

/* One in a header comes once for each time that the header is included. */
typedef struct c_declaration {
    const c_token_t *call; /* a run; what a macro put there has the place of that macro's use */
    c_site_t site;
    c_site_t home;     /* the site; in a file that --entities does not name, the #include of it */
    c_site_t includer; /* the #include of the site's file; or zeroed */

    /* The KILN_ENTITY above it: in its own file, in one that includes that, and in any. Or NULL. */
    const c_token_t *own_entity, *outer_entity, *latest_entity;

    bool is_conditional; /* on something that is not known */
    const char *origins; /* "SPEED at a.h:3", for the constants that went into it */
    const char *doubt;   /* why a value may not be the compiler's; or NULL */
    size_t sequence;
} c_declaration_t;

typedef LIST(c_declaration_t) c_declaration_list_t;

/* The first `named_count` files are those of --entities. Declarations are in the order of their
 * homes. */
bool c_preprocess(job_t *job, const c_file_list_t *files, size_t named_count,
                  c_declaration_list_t *declarations);

#endif
