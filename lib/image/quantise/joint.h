/* Dither that is fitted to the eye, and a palette that is fitted with it.
 *
 * The eye blurs what it sees, and hue more than brightness. So the error that counts is mostly that
 * of the blurred picture, with a share of the raw error to keep the grain down. Starting from
 * diffusion, texels and palette are improved in turn: the spatial quantisation of Puzicha and
 * others (1998). Alpha stays as it would be without dither, and tiles stay apart.
 */
#ifndef IMAGE_QUANTISE_JOINT_H
#define IMAGE_QUANTISE_JOINT_H

#include "image/quantise/dither.h"

enum {
    JOINT_MOST_ENTRIES = 256
};

/* As dither_to_grid(), but `shown` must not be the tile's own pixels. */
void joint_to_grid(job_t *job, const image_t *tile, const dither_options_t *options, rgba_t *shown);

/* As dither_to_palette(). A palette of more than JOINT_MOST_ENTRIES gets only the diffusion. */
void joint_to_palette(job_t *job, const image_t *tile, const palette_map_t *map,
                      const dither_options_t *options, uint16_t *indices);

/* Moves the opaque entries of a small palette that was fitted to `tiles`, in place, to where they
 * mix best. That helps diffusion too. A long or exact palette is left alone. */
void joint_adapt_palette(job_t *job, const image_t *tiles, size_t tile_count,
                         const dither_options_t *options, palette_t *palette);

/* Also moves the opaque entries of a palette that was fitted to `tiles`, in place, unless it is
 * exact. It has at most JOINT_MOST_ENTRIES. Writes each tile's indices. */
void joint_fit(job_t *job, const image_t *tiles, size_t tile_count, const dither_options_t *options,
               palette_t *palette, uint8_t *const *indices);

#endif
