/* What the preprocessor knows of names, for c_names.c, c_expand.c and c_preprocess.c. */
#ifndef LEVEL_SCHEMA_C_NAMES_H
#define LEVEL_SCHEMA_C_NAMES_H

#include "level/schema/c_preprocess.h"

/* Of tokens and directives gone through, for all the source. */
#define C_MOST_STEPS ((size_t)1 << 25)
#define C_MOST_EXPANDED ((size_t)1 << 22) /* tokens that macros make, likewise */

typedef enum c_presence {
    C_UNSEEN, /* so a flag of the compiler's may define it */
    C_UNDEFINED,
    C_DEFINED,
    C_PERHAPS_DEFINED
} c_presence_t;

/* What a name stands for. An enum's constant is held as a macro for its number. */
typedef struct c_binding {
    c_presence_t presence;
    const c_macro_t *macro; /* NULL for a constant whose value is not known */
    const c_macro_t *other; /* a different one that it may be instead */
    bool is_default;        /* defined under `#ifndef` of itself */
    const char *unread;     /* a header that was not found before it was defined */
} c_binding_t;

/* A name has two: as a macro, and as a constant or variable. */
typedef struct c_slot {
    const char *key;
    c_binding_t binding;
    c_binding_t elsewhere; /* all that the files of --entities define it as */
    bool may_declare;      /* some macro of this name may expand to a declaration */
    bool is_expanding;
} c_slot_t;

typedef struct c_change {
    c_slot_t *slot;
    c_binding_t before;
} c_change_t;

typedef enum c_purpose {
    C_FOR_CONDITION,
    C_FOR_ENUM,
    C_FOR_DECLARATION /* the only one that reports errors */
} c_purpose_t;

typedef struct c_names {
    job_t *job;
    LIST(c_slot_t *) slots;
    map_t macro_indices, constant_indices;
    LIST(c_change_t) changes; /* since this translation unit began */
    size_t steps, expanded;
    bool has_failed; /* with an error */

    /* Enums are passed over until a declaration has a name that is no macro. */
    bool reads_enums, needs_enums;

    /* For c_expand() */
    c_purpose_t purpose;
    const c_file_t *file;
    const char *assumed_undefined;
    uint32_t depth;
    text_list_t origins;
    const char *doubt;
} c_names_t;

/* c_names.c */

/* NULL if it has none. `indices` is one of the two maps. */
c_slot_t *c_find_slot(const c_names_t *names, const map_t *indices, const char *name);
c_slot_t *c_make_slot(c_names_t *names, map_t *indices, const char *name);

void c_bind(c_names_t *names, c_slot_t *slot, c_binding_t binding);

/* A name that is defined already, and differently, then has two values. */
void c_define(c_names_t *names, c_slot_t *slot, c_binding_t binding);

/* Takes back the changes after the first `count`. */
void c_undo(c_names_t *names, size_t count);

c_binding_t c_either(c_binding_t a, c_binding_t b);

/* False, with an error, past the limits. */
bool c_take_steps(c_names_t *names, size_t count);

typedef enum c_truth {
    C_NEVER,
    C_PERHAPS,
    C_ALWAYS
} c_truth_t;

c_truth_t c_is_defined(const c_names_t *names, const char *name);

/* An #if that has not ended. Zeroed, it has had no branch yet. */
typedef struct c_condition {
    bool is_settled;  /* one of its branches so far is taken */
    bool is_doubtful; /* one of them was C_PERHAPS */
    bool is_followed; /* the branch at hand */
    size_t first_change, branch_count;
    LIST(struct c_outcome) outcomes; /* of the branches that may be taken */
    map_t outcome_indices;
} c_condition_t;

void c_begin_branch(c_names_t *names, c_condition_t *condition, c_truth_t truth);
void c_end_branch(c_names_t *names, c_condition_t *condition);
void c_end_condition(c_names_t *names, c_condition_t *condition);

/* c_expand.c. The tokens as a run with no macros left in it; or NULL if they cannot be expanded. */
const c_token_t *c_expand(c_names_t *names, c_purpose_t purpose, const c_token_t *tokens,
                          size_t count);

/* c_enums.c. Defines the constants between an enum's braces. */
void c_read_enum(c_names_t *names, const c_token_list_t *body);

/* Stands where code that is being gathered depends on something that is not known. */
#define C_DOUBT_MARK "#if"

#endif
