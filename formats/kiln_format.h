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
 *
 * How a format grows
 *
 * A record never changes its size, and a version changes only for what an older loader would
 * misread. What a game can do without goes into an optional section, in a file of any kind. A
 * section has a tag, words and bytes; either may be empty. No record of the kind itself leads to
 * it, so a loader that does not know the tag, 1.0's included, passes it over.
 *
 * A file with sections has KILN_HAS_SECTIONS in its header, and its regions end so:
 *
 *     words   ... the kind's own, then each section's words
 *             a kiln_section_record for each section; no two have one tag
 *             how many there are: the last word before halves_offset
 *     bytes   ... the kind's own, then each section's bytes, each on a multiple of the alignment
 *
 * So sections change byte order with the rest, and a pack's index holds their list and their words.
 * Their bytes lie past the index, as an entry's do. A section may gain words at its end, which a
 * reader passes over; any other change takes a new tag. Tags in capitals are Kiln's, and all others
 * are free for games. A file with no section has neither the flag nor the list.
 *
 * A new texel format, type of setting or method of compression takes a new number, and no new
 * version. A loader that meets one which it lacks gives KILN_UNSUPPORTED; 1.0's, KILN_CORRUPT for
 * the first two.
 */
#ifndef KILN_FORMAT_H
#define KILN_FORMAT_H

#include <stdint.h>

/* C99 has no _Static_assert. */
#define KILN_ASSERT_SIZE(type, bytes)                                                              \
    typedef uint8_t type##_has_its_size[sizeof(type) == (bytes) ? 1 : -1]

/* The release that these headers belong to. The build reads these three lines. */
#define KILN_VERSION_MAJOR 2
#define KILN_VERSION_MINOR 0
#define KILN_VERSION_PATCH 0

/* For `#if KILN_VERSION >= 20100`. Release 1.0 has no such macro. */
#define KILN_VERSION (KILN_VERSION_MAJOR * 10000 + KILN_VERSION_MINOR * 100 + KILN_VERSION_PATCH)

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
    uint8_t reserved;       /* KILN_HAS_SECTIONS or 0; a reader passes over other bits */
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

enum {
    KILN_HAS_SECTIONS = 1
};

/* Four ASCII characters, the first in the highest byte. */
#define KILN_SECTION_TAG(a, b, c, d)                                                               \
    ((uint32_t)(a) << 24 | (uint32_t)(b) << 16 | (uint32_t)(c) << 8 | (uint32_t)(d))

typedef struct kiln_section_record {
    uint32_t tag;
    uint32_t words_offset; /* a multiple of 4; the words end at or before the first record */
    uint32_t word_count;
    uint32_t bytes_offset; /* at least the header's bytes_offset */
    uint32_t byte_count;
} kiln_section_record;
KILN_ASSERT_SIZE(kiln_section_record, 20);

#endif
