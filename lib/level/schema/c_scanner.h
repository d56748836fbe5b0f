/* The lower half of the tokenizer: bytes to single tokens, with no regard to directives. */
#ifndef LEVEL_SCHEMA_C_SCANNER_H
#define LEVEL_SCHEMA_C_SCANNER_H

#include "level/schema/c_tokens.h"

typedef struct c_scanner {
    const uint8_t *at, *end, *line_start;
    uint32_t line;
    buffer_t text; /* of the latest token */

    bool starts_line;     /* the latest token */
    bool ends_in_comment; /* then the C_END token is at the comment's start */
} c_scanner_t;

/* `source` is as decode_text() gives it. */
c_scanner_t c_scanner(arena_t *arena, bytes_t source);

/* The token's text holds until the next call. */
c_token_t c_scan(c_scanner_t *scanner);

#endif
