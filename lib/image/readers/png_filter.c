#include "image/readers/png_pixels.h"

enum {
    MOST_STEP = 8
};

/* Whichever neighbour is nearest to left + above - corner. Comparing one threshold with the lower
 * and the higher of the first two gives the standard's answer, ties included, without a branch. */
static inline int32_t paeth(int32_t left, int32_t above, int32_t corner) {
    const int32_t threshold = 3 * corner - above - left;
    const int32_t low = left < above ? left : above;
    const int32_t high = left < above ? above : left;
    const int32_t low_or_corner = high <= threshold ? low : corner;
    return threshold <= low ? high : low_or_corner;
}

/* Inlined with a constant step, this keeps the pixel to the left in registers. */
static inline void unfilter_by_pixel(png_filter_t filter, uint8_t *restrict row,
                                     const uint8_t *restrict above, size_t size, size_t step) {
    uint8_t left[MOST_STEP] = {0};
    if (filter == PNG_FILTER_LEFT) {
        for (size_t at = 0; at < size; at += step) {
            for (size_t c = 0; c < step; c++) {
                row[at + c] = left[c] = (uint8_t)(row[at + c] + left[c]);
            }
        }
    } else if (filter == PNG_FILTER_AVERAGE) {
        for (size_t at = 0; at < size; at += step) {
            for (size_t c = 0; c < step; c++) {
                row[at + c] = left[c] = (uint8_t)(row[at + c] + ((left[c] + above[at + c]) >> 1));
            }
        }
    } else {
        uint8_t corner[MOST_STEP] = {0};
        for (size_t at = 0; at < size; at += step) {
            for (size_t c = 0; c < step; c++) {
                const int32_t predicted = paeth(left[c], above[at + c], corner[c]);
                row[at + c] = left[c] = (uint8_t)(row[at + c] + predicted);
                corner[c] = above[at + c];
            }
        }
    }
}

void png_unfilter(png_filter_t filter, uint8_t *restrict row, const uint8_t *restrict above,
                  size_t size, size_t step) {
    if (filter == PNG_FILTER_NONE) {
        return;
    }
    if (filter == PNG_FILTER_UP) {
        for (size_t at = 0; at < size; at++) {
            row[at] = (uint8_t)(row[at] + above[at]);
        }
    } else if (step == 1) {
        unfilter_by_pixel(filter, row, above, size, 1);
    } else if (step == 3) {
        unfilter_by_pixel(filter, row, above, size, 3);
    } else if (step == 4) {
        unfilter_by_pixel(filter, row, above, size, 4);
    } else {
        unfilter_by_pixel(filter, row, above, size, step);
    }
}
