#include "base/compress.h"

#include <libdeflate.h>
#include <lz4hc.h>

#include "kiln_format_pack.h"

enum {
    DEFLATE_LEVEL = 10 /* the first that parses optimally; 12 takes twice as long for 1% */
};

static size_t compress_deflate(arena_t *scratch, bytes_t contents, uint8_t *out) {
    struct libdeflate_compressor *library = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (library == NULL) {
        arena_exhausted(scratch);
    }
    const size_t size =
        libdeflate_deflate_compress(library, contents.data, contents.size, out, contents.size - 1);
    libdeflate_free_compressor(library);
    return size;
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
