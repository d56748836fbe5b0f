/* Command lines. An option is declared once, in a table, with its help and the field that it sets;
 * parsing, --help, the man pages and the completions all read that table.
 *
 * A value may be the next argument, follow '=' after a long name, or be joined to a short one.
 * Options and operands come in any order, and "--" ends the options.
 */
#ifndef COMMON_OPTIONS_H
#define COMMON_OPTIONS_H

#include "base/extent.h"
#include "base/job.h"

/* What an option takes, and the type of its field. */
typedef enum option_kind {
    OPTION_FLAG,    /* nothing; bool */
    OPTION_TEXT,    /* const char *; may be given once */
    OPTION_PATH,    /* the same, naming a file or folder */
    OPTION_PATHS,   /* text_list_t; may be repeated */
    OPTION_INTEGER, /* uint32_t, from `minimum` to `maximum` */
    OPTION_REAL,    /* double, from `minimum` to `maximum` */
    OPTION_EXTENT,  /* extent_t, as WxH or one number for both, from `minimum` to `maximum` */
    OPTION_CHOICE,  /* an enum or uint32_t: `minimum` plus the index of a name, in any case */
    OPTION_CUSTOM   /* whatever `parse` writes */
} option_kind_t;

typedef struct option {
    const char *short_name; /* "-t" or "-MF"; may be NULL */
    const char *long_name;  /* "--target"; may be NULL */
    const char *argument; /* what help calls the value; a choice shows its names if this is NULL */
    const char *help;     /* a phrase, ending in the default where there is one */
    option_kind_t kind;
    size_t offset; /* of the field, in the group's values */
    int64_t minimum, maximum;
    const char *const *choices;             /* ends in NULL; or else: */
    const char *(*choice_at)(size_t index); /* NULL past the last */
    /* Returns NULL, or what it expected instead, such as "three numbers, as X,Y,DEGREES". */
    const char *(*parse)(arena_t *arena, const char *text, void *field);
} option_t;

typedef struct option_group {
    const option_t *options;
    size_t count;
    void *values; /* holding the defaults */
} option_group_t;

/* Parses `arguments`, which leave out the program's name. Faults are usage errors of the job. */
bool options_parse(job_t *job, const option_group_t *groups, size_t group_count,
                   const text_list_t *arguments, text_list_t *operands);

/* A `parse` for bytes, as 4096, 512K or 24M, into a uint64_t. */
const char *option_parse_size(arena_t *arena, const char *text, void *field);

/* A choice's names in turn; NULL past the last, and for other kinds. */
const char *option_choice(const option_t *option, size_t index);

/* "-t, --target n64|gc|wii|pc" */
const char *option_synopsis(arena_t *arena, const option_t *option);

#endif
