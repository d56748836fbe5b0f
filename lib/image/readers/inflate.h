/* Unpacking a zlib stream (RFC 1950 and 1951) a piece at a time.
 *
 * Inflating is most of the time that a PNG takes, and a small texture's conversion is little more
 * than that. This is quicker than zlib's: it refills 64 bits at once, copies 16 bytes at once, and
 * hands out pieces where they were unpacked, in a buffer small enough to stay in the cache.
 */
#ifndef IMAGE_READERS_INFLATE_H
#define IMAGE_READERS_INFLATE_H

#include "base/buffer.h"

typedef enum inflate_status {
    INFLATE_OK,
    INFLATE_TRUNCATED,
    INFLATE_MALFORMED,
    INFLATE_BAD_CHECKSUM,
    INFLATE_TOO_SHORT, /* a sound stream, of less than was asked for */
    INFLATE_TOO_LONG
} inflate_status_t;

enum {
    INFLATE_SLACK = 16 /* bytes after a piece that may be read, though they mean nothing */
};

typedef struct inflater inflater_t;

/* `supply` gives the next part of the stream, or an empty one once there are no more. */
inflater_t *inflater_create(arena_t *arena, size_t largest_piece, bytes_t (*supply)(void *context),
                            void *context);

/* The next `size` bytes, which hold until the next call. */
inflate_status_t inflater_take(inflater_t *inflater, size_t size, const uint8_t **piece);

/* Checks that nothing is left, and that all that was taken has the stream's checksum. */
inflate_status_t inflater_finish(inflater_t *inflater);

#endif
