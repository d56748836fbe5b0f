/* The two steps that cmpr_fit.c alternates, as k-means does: group_texels() sorts texels by their
 * nearest palette entry, and fit_channel() finds the RGB565 ends that serve those groups best under
 * the GX's own blend.
 *
 * Arithmetic is in 16 bits wherever it fits, because that doubles the lanes of a vector, and
 * choices are made with masks, because compilers give up on loops with branches.
 */
#ifndef TEXTURE_ENCODERS_CMPR_STEPS_H
#define TEXTURE_ENCODERS_CMPR_STEPS_H

#include "base/vectorise.h"
#include "texture/encoders/cmpr_fit.h"

#define EACH_LANE(i) KEEP_ROLLED for (int(i) = 0; (i) < CMPR_LANES; (i)++)

enum {
    GREEN = 1,
    COUNT = CMPR_CHANNELS,
    ENTRIES = 4
};

/* The sum of each plane over the texels of each entry, from the first end to the second. */
typedef struct groups {
    cmpr_lanes_t sums[CMPR_CHANNELS + 1][ENTRIES];
} groups_t;

STEP int16_t mask_if(bool condition) {
    return (int16_t) - (int16_t)condition;
}

STEP int16_t choose(int16_t mask, int16_t if_set, int16_t if_clear) {
    return (int16_t)(if_clear ^ ((if_set ^ if_clear) & mask));
}

STEP int16_t larger(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

STEP int16_t clamp(int16_t value, int16_t top) {
    const int16_t capped = (int16_t)(value < top ? value : top);
    return larger(capped, 0);
}

/* Each fit's line as a vector of at most 42 a channel, so that products with colours fit. */
STEP void find_direction(const cmpr_fit_t *restrict fit, cmpr_lanes_t *restrict direction) {
    cmpr_lanes_t longest = {0};
    for (int c = 0; c < CMPR_CHANNELS; c++) {
        EACH_LANE(i) {
            direction[c][i] = (int16_t)(fit->ends[1][c][i] - fit->ends[0][c][i]);
            longest[i] = larger(longest[i], larger(direction[c][i], (int16_t)-direction[c][i]));
        }
    }
    for (int c = 0; c < CMPR_CHANNELS; c++) {
        EACH_LANE(i) {
            const int16_t eighths =
                (int16_t)(8 - (mask_if(longest[i] > 42) & 4) - (mask_if(longest[i] > 84) & 2) -
                          (mask_if(longest[i] > 168) & 1));
            direction[c][i] = (int16_t)((int16_t)(direction[c][i] * eighths + 4) >> 3);
        }
    }
}

/* The places along `direction` that lie halfway between neighbouring entries. */
STEP void find_borders(const cmpr_fit_t *restrict fit, cmpr_lanes_t *restrict direction,
                       cmpr_lanes_t *restrict borders) {
    cmpr_lanes_t at[ENTRIES] = {{0}};
    for (int c = 0; c < CMPR_CHANNELS; c++) {
        EACH_LANE(i) {
            const int16_t a = fit->ends[0][c][i];
            const int16_t b = fit->ends[1][c][i];
            at[0][i] = (int16_t)(at[0][i] + direction[c][i] * a);
            at[1][i] = (int16_t)(at[1][i] + direction[c][i] * cmpr_blend(a, b, fit->eighths[i]));
            at[2][i] = (int16_t)(at[2][i] + direction[c][i] * cmpr_blend(b, a, fit->eighths[i]));
            at[3][i] = (int16_t)(at[3][i] + direction[c][i] * b);
        }
    }
    for (int k = 0; k < ENTRIES - 1; k++) {
        EACH_LANE(i) {
            borders[k][i] = (int16_t)(at[k][i] + ((int16_t)(at[k + 1][i] - at[k][i]) >> 1));
        }
    }
}

/* The entries all but lie on a line, so a texel's place along it tells which is nearest. */
STEP void group_texels(const cmpr_batch_t *restrict batch, const cmpr_fit_t *restrict fit,
                       groups_t *restrict groups) {
    cmpr_lanes_t direction[CMPR_CHANNELS];
    cmpr_lanes_t borders[ENTRIES - 1];
    find_direction(fit, direction);
    find_borders(fit, direction, borders);

    cmpr_lanes_t past[CMPR_TEXELS][ENTRIES - 1];
    for (int t = 0; t < CMPR_TEXELS; t++) {
        EACH_LANE(i) {
            const int16_t place = (int16_t)(batch->planes[0][t][i] * direction[0][i] +
                                            batch->planes[1][t][i] * direction[1][i] +
                                            batch->planes[2][t][i] * direction[2][i]);
            past[t][0][i] = mask_if(place > borders[0][i]);
            past[t][1][i] = mask_if(place > borders[1][i]);
            past[t][2][i] = mask_if(place > borders[2][i]);
        }
    }
    for (int c = 0; c <= COUNT; c++) {
        cmpr_lanes_t onwards[ENTRIES] = {{0}};
        for (int t = 0; t < CMPR_TEXELS; t++) {
            EACH_LANE(i) {
                const int16_t value = batch->planes[c][t][i];
                onwards[0][i] = (int16_t)(onwards[0][i] + value);
                onwards[1][i] = (int16_t)(onwards[1][i] + (value & past[t][0][i]));
                onwards[2][i] = (int16_t)(onwards[2][i] + (value & past[t][1][i]));
                onwards[3][i] = (int16_t)(onwards[3][i] + (value & past[t][2][i]));
            }
        }
        EACH_LANE(i) {
            groups->sums[c][0][i] = (int16_t)(onwards[0][i] - onwards[1][i]);
            groups->sums[c][1][i] = (int16_t)(onwards[1][i] - onwards[2][i]);
            groups->sums[c][2][i] = (int16_t)(onwards[2][i] - onwards[3][i]);
            groups->sums[c][3][i] = onwards[3][i];
        }
    }
}

/* The quotient rounded down and held to `bits` bits. Long division: vectors cannot divide. */
STEP void divide(int32_t *restrict dividend, const int32_t *restrict divisor, int bits,
                 int16_t *restrict quotient) {
    int32_t digits[CMPR_LANES] = {0};
    for (int bit = bits - 1; bit >= 0; bit--) {
        EACH_LANE(i) {
            const int32_t part = divisor[i] << bit;
            const int32_t fits = -(int32_t)(dividend[i] >= part);
            dividend[i] -= part & fits;
            digits[i] += digits[i] - fits;
        }
    }
    EACH_LANE(i) {
        quotient[i] = (int16_t)digits[i];
    }
}

STEP int channel_bits(int c) {
    return c == GREEN ? 6 : 5;
}

/* The 5- or 6-bit levels just below the ends of a channel's least-squares line. A texel's x is
 * its entry's place in eighths. Where all share one entry, both ends are their mean.
 */
STEP void regress(const groups_t *restrict groups, const int16_t *restrict eighths, int c,
                  cmpr_lanes_t *restrict levels) {
    const cmpr_lanes_t *counts = groups->sums[COUNT];
    const cmpr_lanes_t *sums = groups->sums[c];
    const int32_t top = (1 << channel_bits(c)) - 1;
    int32_t dividends[2][CMPR_LANES];
    int32_t divisor[CMPR_LANES];
    EACH_LANE(i) {
        const int16_t x2 = eighths[i];
        const int16_t x1 = (int16_t)(8 - x2);
        const int16_t n = (int16_t)(counts[0][i] + counts[1][i] + counts[2][i] + counts[3][i]);
        const int16_t x = (int16_t)(x1 * counts[1][i] + x2 * counts[2][i] + 8 * counts[3][i]);
        const int16_t xx =
            (int16_t)(x1 * x1 * counts[1][i] + x2 * x2 * counts[2][i] + 64 * counts[3][i]);
        const int16_t y = (int16_t)(sums[0][i] + sums[1][i] + sums[2][i] + sums[3][i]);
        const int16_t xy = (int16_t)(x1 * sums[1][i] + x2 * sums[2][i] + 8 * sums[3][i]);
        const int16_t spread = (int16_t)(n * xx - x * x);
        const int16_t flat = mask_if(spread == 0);
        /* Without spread the products cancel, which leaves y / n. */
        const int32_t first = y * (int16_t)(xx - flat) - xy * x;
        dividends[0][i] = first * top;
        dividends[1][i] = (first + 8 * (n * xy - x * y)) * top;
        divisor[i] = (int16_t)(spread + (n & flat)) * 255;
    }
    for (int end = 0; end < 2; end++) {
        divide(dividends[end], divisor, channel_bits(c), levels[end]);
    }
}

/* The squared error of showing `count` values that add up to `sum` as `shown`, less a constant. */
STEP int32_t entry_error(int16_t shown, int16_t count, int16_t sum) {
    return shown * (int16_t)(count * shown - 2 * sum);
}

STEP int32_t channel_error(const groups_t *groups, int c, int i, int16_t a, int16_t b,
                           int16_t eighths) {
    const cmpr_lanes_t *counts = groups->sums[COUNT];
    const cmpr_lanes_t *sums = groups->sums[c];
    return entry_error(a, counts[0][i], sums[0][i]) +
           entry_error(cmpr_blend(a, b, eighths), counts[1][i], sums[1][i]) +
           entry_error(cmpr_blend(b, a, eighths), counts[2][i], sums[2][i]) +
           entry_error(b, counts[3][i], sums[3][i]);
}

/* The 8-bit value that the GX makes of the level `offset` away from each of `levels`. */
STEP void widen(const int16_t *restrict levels, int offset, int c, int16_t *restrict values) {
    const int16_t top = (int16_t)((1 << channel_bits(c)) - 1);
    const int16_t sixteenths = c == GREEN ? 65 : 132;
    EACH_LANE(i) {
        const int16_t level = clamp((int16_t)(levels[i] + offset), top);
        values[i] = (int16_t)((int16_t)(level * sixteenths) >> 4);
    }
}

/* Given the groups, channels are independent. Tries `reach` levels on either side of each
 * least-squares end, since the pair that rounds best is often not the pair that blends best.
 */
STEP void fit_channel(const groups_t *restrict groups, int c, int reach, cmpr_fit_t *restrict fit) {
    cmpr_lanes_t levels[2];
    cmpr_lanes_t a;
    cmpr_lanes_t b;
    cmpr_lanes_t best_a = {0};
    cmpr_lanes_t best_b = {0};
    cmpr_lanes_t least = {0};
    int16_t is_first = -1;
    regress(groups, fit->eighths, c, levels);
    for (int offset_a = 1 - reach; offset_a <= reach; offset_a++) {
        widen(levels[0], offset_a, c, a);
        for (int offset_b = 1 - reach; offset_b <= reach; offset_b++) {
            widen(levels[1], offset_b, c, b);
            EACH_LANE(i) {
                /* Neighbours' errors differ little, so their low 16 bits put them in order. */
                const int16_t error =
                    (int16_t)channel_error(groups, c, i, a[i], b[i], fit->eighths[i]);
                const int16_t wins = (int16_t)(mask_if((int16_t)(error - least[i]) < 0) | is_first);
                least[i] = choose(wins, error, least[i]);
                best_a[i] = choose(wins, a[i], best_a[i]);
                best_b[i] = choose(wins, b[i], best_b[i]);
            }
            is_first = 0;
        }
    }
    EACH_LANE(i) {
        fit->ends[0][c][i] = best_a[i];
        fit->ends[1][c][i] = best_b[i];
        fit->error[i] += channel_error(groups, c, i, best_a[i], best_b[i], fit->eighths[i]);
    }
}

#endif
