/* C source as tokens: enough of a compiler's first stage to find declarations, and no more.
 *
 * Comments go, continued lines are joined, and what `#if 0` hides is left out. Both branches of any
 * other condition are kept. Directives are set aside from the code, for c_preprocess.h to follow.
 * The source need not be valid C.
 */
#ifndef LEVEL_SCHEMA_C_TOKENS_H
#define LEVEL_SCHEMA_C_TOKENS_H

#include "base/job.h"

#define C_MOST_TOKENS 2000000U /* in one file, not counting tables of numbers */

/* The directives that start a condition, and those that start another branch of it. */
#define C_OPENINGS "if ifdef ifndef"
#define C_BRANCHES "elif elifdef elifndef else"

typedef enum c_kind {
    C_END,
    C_WORD,
    C_NUMBER,
    C_STRING, /* its text is what it stands for, joined with the strings that follow it */
    C_CHARACTER,
    C_MARK
} c_kind_t;

/* Every run of tokens has a C_END before it and after it, so a search in either direction stops. */
typedef struct c_token {
    const char *text;
    c_kind_t kind;
    uint32_t line, column;
    uint32_t span; /* from an opening bracket to the one that closes it; otherwise 0 */
    bool follows_space;
    bool is_inert; /* never to be expanded */
} c_token_t;

typedef LIST(c_token_t) c_token_list_t;

typedef struct c_macro {
    const c_token_t *name;
    const c_token_t *parameters; /* their opening bracket, or NULL if it takes none */
    const c_token_t *body;
    const char *path;
    bool is_reached; /* set once the preprocessor has come to it */
} c_macro_t;

typedef struct c_directive {
    const c_token_t *name; /* "define" and the like, with the rest of its line after it */
    size_t position;       /* of the token of code that follows it */
    size_t next_branch; /* after a condition, the directive that ends its branch, or their count */
    c_macro_t *macro;   /* of a #define */
    size_t included;    /* 1 more than the index of the file that an #include found, or 0 */
    const char *unread; /* the header that it did not find, unless that is a system's or Kiln's */
} c_directive_t;

typedef struct c_file {
    const char *path;
    const c_token_t *code;
    size_t code_count;
    LIST(c_macro_t) macros;
    LIST(c_directive_t) directives;
} c_file_t;

typedef LIST(c_file_t) c_file_list_t;

/* `source` must have a NUL after it. */
bool c_tokenize(job_t *job, const char *path, bytes_t source, c_file_t *file);

/* A copy as a run: between two C_ENDs, with its brackets paired and its strings joined. */
const c_token_t *c_make_run(arena_t *arena, const c_token_t *tokens, size_t count);

/* The tokens up to a run's end. */
size_t c_run_length(const c_token_t *run);
bool c_runs_equal(const c_token_t *a, const c_token_t *b);

/* Whether it is this word or mark, and not a string that spells it. */
bool c_is(const c_token_t *token, const char *text);

/* Whether it is one of several, which `texts` parts with spaces. */
bool c_is_any(const c_token_t *token, const char *texts);

/* Whether it is a word followed by round brackets that close. */
bool c_is_call(const c_token_t *token);

/* The token after this one, or after all that it brackets. */
const c_token_t *c_skip(const c_token_t *token);

/* The comma or closing bracket that ends the argument which starts here; failing that, the end. */
const c_token_t *c_argument_end(const c_token_t *token);

place_t c_place(const c_file_t *file, const c_token_t *token);

#endif
