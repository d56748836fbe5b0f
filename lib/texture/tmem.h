/* The N64's texture memory: what fits in it, and what one LOAD_BLOCK can bring in.
 *
 * TMEM is 4096 bytes, and a palette of any size takes its upper half. RGBA32 is split between the
 * halves; bytes here count both parts, so its rows are a multiple of 16 where others' are of 8.
 */
#ifndef TEXTURE_TMEM_H
#define TEXTURE_TMEM_H

#include "texture/format.h"

enum {
    TMEM_BYTES = 4096,
    TMEM_MOST_LEVELS = 8 /* one for each tile descriptor */
};

uint32_t tmem_row_bytes(kiln_format id, uint32_t width);

/* The bytes that texels may take. */
uint32_t tmem_limit(kiln_format id);

/* The bytes that a tile's first `level_count` levels take. */
uint64_t tmem_use(kiln_format id, uint32_t width, uint32_t height, uint32_t level_count);

/* How many rows of that many 64-bit words LOAD_BLOCK gets right, counting no further than TMEM
 * goes. Its row counter is a rounded fraction, which drifts until it swaps the wrong words. */
uint32_t tmem_block_rows(uint32_t row_words);

/* Fills in the n64_ fields of levels whose other fields are set. */
void tmem_place_levels(kiln_format id, kiln_mip *levels, uint32_t level_count);

/* Whether a tile can be loaded whole. */
bool tmem_holds(kiln_format id, uint32_t width, uint32_t height);

/* An error, with a size and a format that would do, unless it can. */
bool tmem_check_tile(job_t *job, place_t place, const texel_format_t *format, uint32_t width,
                     uint32_t height);

/* A warning unless one LOAD_BLOCK loads such a tile, which must fit TMEM. `padded` says whether its
 * rows will be stored at tmem_row_bytes(). */
void tmem_check_block(job_t *job, place_t place, const texel_format_t *format,
                      const kiln_mip *level, bool padded);

#endif
