/* Optional: shows a software-rendered frame on a GameCube or Wii, by laying its pixels out as a
 * GX RGBA8 texture. texconv writes that format with this same code.
 */
#ifndef KILN_GX_FRAME_H
#define KILN_GX_FRAME_H

#include "kiln_core.h"

#ifdef __cplusplus
extern "C" {
#endif

static inline size_t kiln_gx_frame_size(uint32_t width, uint32_t height) {
    return (size_t)((width + 3) / 4) * ((height + 3) / 4) * 64;
}

/* `rgba` is rows of red, green, blue and alpha bytes, `rgba_pitch` bytes apart. `texels` takes
 * kiln_gx_frame_size() bytes; edge blocks are padded with zeros. The caller aligns it to 32 bytes
 * and flushes the data cache before GX reads it. */
void kiln_gx_frame(void *texels, const void *rgba, uint32_t width, uint32_t height,
                   size_t rgba_pitch);

#ifdef __cplusplus
}
#endif

#endif
