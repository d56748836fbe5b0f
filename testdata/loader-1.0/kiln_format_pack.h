/* A pack, `.pak`: any files, found by name.
 *
 *     words   kiln_pack_record, then entry_count kiln_pack_entry, by the bytes of their names
 *     bytes   the names, each ending in a NUL, and zeros up to index_size
 *             the contents, each padded with zeros to a multiple of the alignment
 *
 * The alignment is that of the target's DMA: 8 bytes for the N64 and pc, 32 for GX.
 *
 * The first index_size bytes are the index, which is all that a lookup needs. Entries with equal
 * contents share an offset. A name is a relative path with forward slashes, with no empty part, no
 * "." and no "..". Contents keep their own byte order: the header's applies to the index alone.
 */
#ifndef KILN_FORMAT_PACK_H
#define KILN_FORMAT_PACK_H

#include "kiln_format.h"

#define KILN_PACK_VERSION 1

typedef struct kiln_pack_record {
    kiln_header header;
    uint32_t entry_count;
    uint32_t index_size; /* a multiple of the alignment; the index's last byte is a NUL */
} kiln_pack_record;
KILN_ASSERT_SIZE(kiln_pack_record, 32);

/* How an entry is stored. */
enum {
    KILN_STORED = 0,  /* as it is: stored_size equals size */
    KILN_DEFLATE = 1, /* a raw deflate stream (RFC 1951), with no zlib or gzip wrapper */
    KILN_LZ4 = 2      /* one raw LZ4 block, with no frame */
};

typedef struct kiln_pack_entry {
    uint32_t name;   /* an offset, less than index_size */
    uint32_t method; /* KILN_STORED and so on */
    uint32_t offset; /* of its stored bytes */
    uint32_t stored_size;
    uint32_t size; /* when unpacked: the buffer that it needs */
} kiln_pack_entry;
KILN_ASSERT_SIZE(kiln_pack_entry, 20);

#endif
