/* C strings. Results live in the arena. Nothing here depends on the locale: letter case is ASCII's.
 */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <string.h>

#include "base/buffer.h"

typedef LIST(const char *) text_list_t;

const char *text_copy(arena_t *arena, const char *text);
const char *text_format(arena_t *arena, const char *format, ...) PRINTF_LIKE(2);

/* Names are searched for by the million, and most differ at once. */
static inline bool text_equal(const char *a, const char *b) {
    return a == b || (*a == *b && strcmp(a, b) == 0);
}

bool text_equal_any_case(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);

/* These take the whole text or fail: no spaces round it, no overflow, no infinity. */
bool text_to_integer(const char *text, int64_t *value); /* decimal */
bool text_to_real(const char *text, double *value);

/* Exactly `count` numbers, with commas between them. */
bool text_to_reals(arena_t *arena, const char *text, double *values, size_t count);

/* Reads "24M" into a uint64_t. Returns NULL, or what it expected instead. */
const char *text_parse_size(arena_t *arena, const char *text, void *size);

/* The bytes that the UTF-8 character at `text` takes, or 0 if it is not valid. */
size_t text_utf8_length(const char *text);

/* Finds the candidate that a mistyped word was likely meant to be. Start it with
 * `suggestion_t suggestion = {.word = word};`; `best` stays NULL if none is near. */
typedef struct suggestion {
    const char *word;
    const char *best;
    size_t distance;
} suggestion_t;

void suggestion_offer(suggestion_t *suggestion, const char *candidate);

/* "; did you mean 'x'?" to end a message with, or "". */
const char *suggestion_hint(arena_t *arena, const suggestion_t *suggestion);

#endif
