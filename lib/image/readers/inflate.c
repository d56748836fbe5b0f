#include "image/readers/inflate.h"

#include <libdeflate.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/text.h"

enum {
    BEST_RATIO = 1032 /* a match of 258 bytes in two bits */
};

struct inflater {
    z_stream stream;
};

bool inflate_could_hold(bytes_t stream, size_t size) {
    return size / BEST_RATIO <= stream.size;
}

bool inflate_whole(const arena_t *arena, bytes_t stream, uint8_t *out, size_t size) {
    struct libdeflate_decompressor *library = libdeflate_alloc_decompressor();
    if (library == NULL) {
        arena_exhausted(arena);
    }
    const enum libdeflate_result result =
        libdeflate_zlib_decompress(library, stream.data, stream.size, out, size, NULL);
    libdeflate_free_decompressor(library);
    return result == LIBDEFLATE_SUCCESS;
}

static voidpf take(voidpf arena, uInt count, uInt size) {
    return arena_alloc(arena, count, size);
}

static void give_back(voidpf arena, voidpf address) {
    (void)arena;
    (void)address;
}

inflater_t *inflater_create(arena_t *arena, bytes_t stream) {
    inflater_t *inflater = ARENA_NEW(arena, inflater_t, 1);
    inflater->stream = (z_stream){.next_in = stream.data,
                                  .avail_in = (uInt)stream.size,
                                  .zalloc = take,
                                  .zfree = give_back,
                                  .opaque = arena};
    if (inflateInit(&inflater->stream) != Z_OK) {
        arena_exhausted(arena);
    }
    return inflater;
}

inflate_status_t inflater_take(inflater_t *inflater, uint8_t *out, size_t size) {
    z_stream *stream = &inflater->stream;
    stream->next_out = out;
    stream->avail_out = (uInt)size;
    const int result = inflate(stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) {
        const bool fails_check =
            stream->msg != NULL && text_equal(stream->msg, "incorrect data check");
        return fails_check ? INFLATE_BAD_CHECKSUM : INFLATE_MALFORMED;
    }
    if (stream->avail_out == 0) {
        return INFLATE_OK;
    }
    return result == Z_STREAM_END ? INFLATE_TOO_SHORT : INFLATE_TRUNCATED;
}

inflate_status_t inflater_finish(inflater_t *inflater, size_t spare, bool *has_more) {
    uint8_t piece[4096];
    for (size_t taken = 0; taken <= spare; taken += sizeof piece) {
        const inflate_status_t status = inflater_take(inflater, piece, sizeof piece);
        *has_more = taken != 0 || inflater->stream.avail_out != sizeof piece;
        if (status != INFLATE_OK) {
            return status == INFLATE_TOO_SHORT ? INFLATE_OK : status;
        }
    }
    return INFLATE_TOO_LONG;
}
