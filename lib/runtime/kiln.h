/* The Kiln loader: it points into a file that is already in memory.
 *
 * It never allocates, does no I/O and never writes to the file. An `open` call checks every offset
 * and length once; after it returns KILN_OK, no call can read outside the buffer. All pointers that
 * the loader gives out point into that buffer, which the caller owns and must keep. A buffer may be
 * longer than its file.
 *
 * A handle whose `open` failed is zeroed, and so is empty: its counts are 0 and lookups find
 * nothing. Its pointers are NULL, `info` too, so such a terrain cannot be sampled.
 *
 * Align buffers to KILN_ALIGNMENT, which suits every file and every console's DMA.
 */
#ifndef KILN_H
#define KILN_H

#include "kiln_classic.h"
#include "kiln_core.h"
#include "kiln_level.h"
#include "kiln_pack.h"
#include "kiln_terrain.h"
#include "kiln_texture.h"
#include "kiln_tile.h"
#include "kiln_value.h"

#endif
