#include "kiln_inflate.h"

#define ZLIB_CONST
#include <zlib.h>

typedef struct pool {
    uint8_t *next;
    size_t left;
} pool;

static voidpf take(voidpf opaque, uInt count, uInt item_size) {
    pool *memory = opaque;
    const size_t padding = (size_t)(-(uintptr_t)memory->next % 16);
    const uint64_t size = (uint64_t)count * item_size + padding;
    if (size > memory->left) {
        return Z_NULL;
    }
    uint8_t *start = memory->next + padding;
    memory->next += (size_t)size;
    memory->left -= (size_t)size;
    return start;
}

static void give_back(voidpf opaque, voidpf address) {
    (void)opaque;
    (void)address;
}

kiln_status kiln_inflate(const kiln_pack_entry *entry, const void *stored, void *buffer,
                         size_t buffer_size, void *workspace, size_t workspace_size) {
    if (entry->method != KILN_DEFLATE) {
        return kiln_unpack(entry, stored, buffer, buffer_size);
    }
    if (stored == NULL) {
        return KILN_TRUNCATED;
    }
    pool memory = {workspace, workspace_size};
    z_stream stream = {
        .next_in = stored,
        .avail_in = entry->stored_size,
        .next_out = buffer,
        .avail_out = entry->size,
        .zalloc = take,
        .zfree = give_back,
        .opaque = &memory,
    };
    if (entry->size > buffer_size || inflateInit2(&stream, -MAX_WBITS) != Z_OK) {
        return KILN_NO_ROOM;
    }
    const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return whole ? KILN_OK : KILN_CORRUPT;
}
