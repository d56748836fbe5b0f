#include "base/compress.h"

#include <lz4hc.h>
#define ZLIB_CONST
#include <zlib.h>

#include "kiln_format_pack.h"

static voidpf take(voidpf arena, uInt count, uInt size) {
    return arena_alloc(arena, count, size);
}

static void give_back(voidpf arena, voidpf address) {
    (void)arena;
    (void)address;
}

static size_t compress_deflate(arena_t *scratch, bytes_t contents, uint8_t *out) {
    z_stream stream = {.zalloc = take, .zfree = give_back, .opaque = scratch};
    stream.next_in = contents.data;
    stream.avail_in = (uInt)contents.size;
    stream.next_out = out;
    stream.avail_out = (uInt)contents.size - 1;
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        return 0;
    }
    const bool fitted = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    deflateEnd(&stream);
    return fitted ? stream.total_out : 0;
}

static size_t compress_lz4(arena_t *scratch, bytes_t contents, uint8_t *out) {
    void *state = arena_alloc(scratch, (size_t)LZ4_sizeofStateHC(), 1);
    return (size_t)LZ4_compress_HC_extStateHC(state, (const char *)contents.data, (char *)out,
                                              (int)contents.size, (int)contents.size - 1,
                                              LZ4HC_CLEVEL_MAX);
}

size_t compress_bytes(arena_t *scratch, uint32_t method, bytes_t contents, uint8_t *out) {
    if (contents.size < 2) {
        return 0;
    }
    return (method == KILN_DEFLATE ? compress_deflate : compress_lz4)(scratch, contents, out);
}
