/* A terrain, `.terrain`: the two maps that a voxel-space renderer indexes.
 *
 *     words   kiln_terrain_record
 *     bytes   at palette_offset, 256 colours of three bytes: red, green, blue
 *             at heights_offset, one byte a cell, row by row; 0 is lowest
 *             at colours_offset, one palette index a cell, row by row
 *
 * Both sides are powers of two, so that coordinates wrap with a mask. The three offsets are
 * multiples of 32.
 */
#ifndef KILN_FORMAT_TERRAIN_H
#define KILN_FORMAT_TERRAIN_H

#include "kiln_format.h"

#define KILN_TERRAIN_VERSION 1
#define KILN_TERRAIN_MAX_LOG2 15u
#define KILN_TERRAIN_PALETTE_BYTES 768u

typedef struct kiln_terrain_record {
    kiln_header header;
    uint32_t width_log2, height_log2; /* 0 to KILN_TERRAIN_MAX_LOG2 */
    uint32_t palette_offset;
    uint32_t heights_offset;
    uint32_t colours_offset;
} kiln_terrain_record;
KILN_ASSERT_SIZE(kiln_terrain_record, 44);

#endif
