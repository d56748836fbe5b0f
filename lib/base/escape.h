/* Users' text inside our output. Each call adds it so that its reader sees text and nothing else.
 */
#ifndef BASE_ESCAPE_H
#define BASE_ESCAPE_H

#include "base/buffer.h"

/* Control characters and invalid UTF-8 become \xNN, so that a name cannot drive a terminal. */
void escape_for_terminal(buffer_t *out, const char *text);

/* A JSON string, with its quotes. A byte that is not UTF-8 becomes U+FFFD. */
void escape_json_string(buffer_t *out, const char *text);

/* A string literal with its quotes, for C and for the GNU assembler. It holds no comment marks,
 * trigraphs or line ends, so it is safe inside a comment too. */
void escape_c_string(buffer_t *out, const char *text);

/* The letters and digits of `text`, with one underscore for each run of anything else. The caller
 * supplies a prefix, and checks for clashes. */
void escape_c_name(buffer_t *out, const char *text);

/* The same in capitals, with words parted: "fogNear" and "fog.near" both give FOG_NEAR. */
void escape_c_constant(buffer_t *out, const char *text);

#endif
