/* Where a texture's palettes come from, in order of preference: the fixed one; the pictures' own,
 * with their indices, if every index fits; or the quantiser. Entries that level 0 has no use for go
 * to the mipmaps.
 */
#ifndef TEXTURE_PALETTES_H
#define TEXTURE_PALETTES_H

#include "texture/encode.h"

typedef struct planned_palette {
    palette_t palette;
    const palette_map_t *map; /* for level 0 */
    const palette_map_t *mipmap_map;
} planned_palette_t;

typedef struct palette_plan {
    uint32_t count;
    planned_palette_t *palettes;
    const uint32_t *choices; /* for each tile of each sheet in turn */
    bool is_fixed, keeps_indices;
    const uint8_t *const
        *indices; /* of those tiles, if they were fitted with the palettes; or NULL */

    /* As they are stored. */
    const texel_format_t *format;
    const uint8_t *bytes;
    uint32_t bytes_each, most_colours;
} palette_plan_t;

/* The options' format and palette format must be set, and the sheets' mipmaps made. */
bool palettes_plan(job_t *job, const sheet_t *sheets, size_t sheet_count,
                   const texture_options_t *options, palette_plan_t *plan);

/* Writes one entry of a stored palette. */
void palettes_store_entry(const texel_format_t *format, rgba_t shown, uint8_t *palette,
                          size_t index);

/* For texels that a palette was not fitted to: moves each alpha to the nearest that it has. A faint
 * texel would otherwise take a dark opaque entry, and a cut-out gain an outline. */
image_t palettes_round_alpha(arena_t *arena, const palette_plan_t *plan,
                             const planned_palette_t *planned, const image_t *image);

#endif
