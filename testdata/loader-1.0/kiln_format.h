/* What every Kiln file (.lvl, .tex, .terrain, .pak) has in common.
 *
 * A file is its header and then three regions, any of which may be empty:
 *
 *     0               kiln_header, 24 bytes
 *     24              words:  32-bit integers and IEEE floats
 *     halves_offset   halves: 16-bit integers
 *     bytes_offset    bytes:  strings, texels and all else that has no byte order of its own
 *     size
 *
 * Words and halves, and the header's four 32-bit fields, are in the byte order that the header
 * names. So one routine turns any kind of file to the other order, and a record never has padding.
 * Offsets count bytes from the start of the file. Unused bytes are zero. The size is a multiple of
 * the target's DMA alignment: 8 bytes for the N64 and pc, 32 for GX.
 */
#ifndef KILN_FORMAT_H
#define KILN_FORMAT_H

#include <stdint.h>

/* C99 has no _Static_assert. */
#define KILN_ASSERT_SIZE(type, bytes)                                                              \
    typedef uint8_t type##_has_its_size[sizeof(type) == (bytes) ? 1 : -1]

#define KILN_MAGIC "KILN"

enum {
    KILN_KIND_LEVEL = 1,
    KILN_KIND_TEXTURE = 2,
    KILN_KIND_TERRAIN = 3,
    KILN_KIND_PACK = 4
};

enum {
    KILN_BIG_ENDIAN = 1,
    KILN_LITTLE_ENDIAN = 2
};

typedef struct kiln_header {
    uint8_t magic[4];       /* KILN_MAGIC, without a NUL */
    uint8_t kind;           /* KILN_KIND_... */
    uint8_t version;        /* of that kind's layout, from 1 */
    uint8_t byte_order;     /* KILN_BIG_ENDIAN or KILN_LITTLE_ENDIAN */
    uint8_t reserved;       /* 0 */
    uint32_t size;          /* of the whole file */
    uint32_t crc32;         /* zlib's CRC-32 of all that follows this field, as it is stored */
    uint32_t halves_offset; /* a multiple of 4, at least 24 */
    uint32_t bytes_offset;  /* a multiple of 2, from halves_offset to size */
} kiln_header;
KILN_ASSERT_SIZE(kiln_header, 24);

enum {
    KILN_FIRST_WORD = 8, /* the offset of `size` */
    KILN_CRC_START = 16
};

#endif
