/* C source as tokens: enough of a compiler's first stage to find declarations, and no more.
 *
 * Comments go, continued lines are joined, and what `#if 0` hides is left out. No other condition
 * is known, so both of its branches are kept. Nothing is included or expanded: a #define is set
 * aside from the code, and other directives are dropped. The source need not be valid C.
 */
#ifndef LEVEL_SCHEMA_C_TOKENS_H
#define LEVEL_SCHEMA_C_TOKENS_H

#include "base/job.h"

#define C_MOST_TOKENS 2000000U /* in one file, not counting tables of numbers */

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
} c_token_t;

typedef struct c_macro {
    const c_token_t *name;
    const c_token_t *parameters; /* their opening bracket, or NULL if it takes none */
    const c_token_t *body;
} c_macro_t;

typedef struct c_file {
    const char *path;
    const c_token_t *code;
    LIST(c_macro_t) macros;
} c_file_t;

/* `source` must have a NUL after it. */
bool c_tokenize(job_t *job, const char *path, bytes_t source, c_file_t *file);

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
