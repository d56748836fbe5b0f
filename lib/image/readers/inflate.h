/* Unpacking a zlib stream (RFC 1950) of a known size.
 *
 * libdeflate is the quick way, but needs room for the whole result and does not say what is wrong
 * with a stream. The inflater, which is zlib, works a piece at a time and does.
 */
#ifndef IMAGE_READERS_INFLATE_H
#define IMAGE_READERS_INFLATE_H

#include "base/buffer.h"

/* False where the stream is too small to give `size` bytes, so that no memory is taken for them. */
bool inflate_could_hold(bytes_t stream, size_t size);

/* Whether the stream is sound, and has exactly `size` bytes. The arena is for running out. */
bool inflate_whole(const arena_t *arena, bytes_t stream, uint8_t *out, size_t size);

typedef enum inflate_status {
    INFLATE_OK,
    INFLATE_TRUNCATED,
    INFLATE_MALFORMED,
    INFLATE_BAD_CHECKSUM,
    INFLATE_TOO_SHORT, /* a sound stream, of less than was asked for */
    INFLATE_TOO_LONG
} inflate_status_t;

typedef struct inflater inflater_t;

inflater_t *inflater_create(arena_t *arena, bytes_t stream);
inflate_status_t inflater_take(inflater_t *inflater, uint8_t *out, size_t size);

/* Checks that the stream ends within `spare` more bytes, with the right checksum. Gives
 * INFLATE_TOO_LONG if it goes on, and sets `has_more` if any were there. */
inflate_status_t inflater_finish(inflater_t *inflater, size_t spare, bool *has_more);

#endif
