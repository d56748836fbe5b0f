/* A level in the `classic` layout: the struct of Xibalba 64's map compiler.
 *
 * Every field is 16 bits, in the target's byte order. There is no kiln_header.
 *
 *     magic (0x4C56), entity count, width, height
 *     for each entity:
 *         type id, x, y, setting count
 *         for each setting:
 *             setting id, and then by the type that the schema gives that id:
 *                 int      an int16
 *                 float    an IEEE float16
 *                 bool     0 or 1
 *                 colour   RGBA5551
 *                 entity   an index into this level's entities, or -1
 *                 string   a length, that many bytes, a NUL, and one more NUL if that is odd so far
 *     collision, floor, wall, ceiling, light: width * height cells each, row by row from the top
 *
 * x and y are unsigned. A list is the same setting repeated. Values carry no type, so a reader
 * needs the table of kiln_type by setting id that `levelc --header` writes.
 */
#ifndef KILN_FORMAT_CLASSIC_H
#define KILN_FORMAT_CLASSIC_H

#include "kiln_format.h"

#define KILN_CLASSIC_MAGIC 0x4C56
#define KILN_CLASSIC_NO_ENTITY 0xFFFF

enum {
    KILN_CLASSIC_COLLISION,
    KILN_CLASSIC_FLOOR,
    KILN_CLASSIC_WALL,
    KILN_CLASSIC_CEILING,
    KILN_CLASSIC_LIGHT,
    KILN_CLASSIC_LAYER_COUNT
};

/* What the editor calls those layers, in that order. */
#define KILN_CLASSIC_LAYER_NAMES                                                                   \
    { "collision", "floor", "walls", "ceiling", "light" }

typedef struct kiln_classic_header {
    uint16_t magic;
    uint16_t entity_count;
    uint16_t width, height;
} kiln_classic_header;
KILN_ASSERT_SIZE(kiln_classic_header, 8);

/* Its settings follow it. */
typedef struct kiln_classic_entity {
    uint16_t type;
    uint16_t x, y;
    uint16_t setting_count;
} kiln_classic_entity;
KILN_ASSERT_SIZE(kiln_classic_entity, 8);

#endif
