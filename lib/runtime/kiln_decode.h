/* Optional: texels of any format to plain pixels, exactly as the console shows them. A game needs
 * this only to draw in software.
 *
 * Pixels are four bytes each (red, green, blue, alpha), in rows from the top.
 */
#ifndef KILN_DECODE_H
#define KILN_DECODE_H

#include "kiln_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Decodes one level of one tile into texture->levels[level].width * height * 4 bytes. Returns
 * false, having written nothing, if there is no such tile or level or `rgba_size` is too small. */
bool kiln_decode(const kiln_texture *texture, uint32_t tile, uint32_t level, uint8_t *rgba,
                 size_t rgba_size);

/* Texels from anywhere, such as a .sprite or a .tpl. The caller vouches for every field. */
typedef struct kiln_surface {
    kiln_format format;
    uint32_t width, height;
    uint32_t row_bytes; /* of a row of texels, or on GX of blocks */
    const uint8_t *texels;
    kiln_format palette_format;
    uint32_t palette_entries; /* an index past them gives transparent black */
    const uint8_t *palette;
} kiln_surface;

/* One texel, as 0xRRGGBBAA. */
uint32_t kiln_surface_colour(const kiln_surface *surface, uint32_t x, uint32_t y);

/* Rows of `rgba` start `rgba_pitch` bytes apart. */
void kiln_decode_surface(const kiln_surface *surface, uint8_t *rgba, size_t rgba_pitch);

#ifdef __cplusplus
}
#endif

#endif
