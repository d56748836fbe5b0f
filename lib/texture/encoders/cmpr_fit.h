/* The search for the two colours of a CMPR part (4x4 texels).
 *
 * Parts are fitted CMPR_LANES at a time, side by side: every quantity is an array with one lane a
 * part, and every lane takes the same steps, without branches. So the code is plain C that
 * compilers turn into vector instructions, and a part's result depends on its own texels alone.
 */
#ifndef TEXTURE_ENCODERS_CMPR_FIT_H
#define TEXTURE_ENCODERS_CMPR_FIT_H

#include "image/image.h"

enum {
    CMPR_LANES = 16,
    CMPR_TEXELS = 16,
    CMPR_CHANNELS = 3,
    /* The eighths of a blend that come from its nearer end. With 4, the two blends coincide. */
    CMPR_THREE_COLOURS = 4,
    CMPR_FOUR_COLOURS = 5,
};

typedef int16_t cmpr_lanes_t[CMPR_LANES];

/* Parts to fit. A texel that is transparent or outside the picture is 0 in all four planes. */
typedef struct cmpr_batch {
    cmpr_lanes_t planes[CMPR_CHANNELS + 1][CMPR_TEXELS]; /* red, green, blue, and then 1 */
    cmpr_lanes_t has_hole; /* 1 where a texel is transparent, which rules out four colours */
} cmpr_batch_t;

typedef struct cmpr_fit {
    cmpr_lanes_t ends[2][CMPR_CHANNELS]; /* RGB565 colours, widened to 8 bits a channel */
    cmpr_lanes_t eighths;                /* CMPR_THREE_COLOURS or CMPR_FOUR_COLOURS */
    int32_t error[CMPR_LANES];           /* squared error, less the sum of the texels' squares */
} cmpr_fit_t;

/* One channel of the palette entry that lies next to `nearer`, as the GX computes it. */
static inline int16_t cmpr_blend(int16_t nearer, int16_t further, int16_t eighths) {
    return (int16_t)(further + ((int16_t)((int16_t)(nearer - further) * eighths) >> 3));
}

/* Fits every lane. `simd` allows AVX2, which changes nothing but the time. */
void cmpr_fit(const cmpr_batch_t *batch, effort_t effort, bool simd, cmpr_fit_t *fit);

#endif
