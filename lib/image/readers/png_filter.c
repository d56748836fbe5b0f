#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#include "image/readers/png_pixels.h"

/* Whichever neighbour is nearest to left + above - corner. */
static int32_t paeth(int32_t left, int32_t above, int32_t corner) {
    const int32_t to_left = abs(above - corner), to_above = abs(left - corner);
    const int32_t to_corner = abs(left + above - 2 * corner);
    const int32_t other = to_above <= to_corner ? above : corner;
    return to_left <= to_above && to_left <= to_corner ? left : other;
}

static void unfilter_bytes(png_filter_t filter, const png_rows_t *rows, const uint8_t *stored) {
    uint8_t *row = rows->current;
    const uint8_t *above = rows->above;
    const size_t size = rows->size, step = rows->step;
    for (size_t at = 0; at < size; at++) {
        const int32_t left = at >= step ? row[at - step] : 0;
        const int32_t corner = at >= step ? above[at - step] : 0;
        const int32_t predicted = filter == PNG_FILTER_LEFT      ? left
                                  : filter == PNG_FILTER_AVERAGE ? (left + above[at]) / 2
                                                                 : paeth(left, above[at], corner);
        row[at] = (uint8_t)(stored[at] + predicted);
    }
}

#ifdef __SSE2__
/* A pixel of any size, a byte to each 16-bit lane. The lanes past it are never used. */
static inline __m128i load_pixel(const uint8_t *at) {
    return _mm_unpacklo_epi8(_mm_loadl_epi64((const void *)at), _mm_setzero_si128());
}

/* Each pixel waits for the one to its left, so this is arranged for the fewest steps from there:
 * where 3 * corner - above - left falls against the lower and the higher of left and above gives
 * the same answer as the three distances, ties included. */
static inline __m128i paeth_pixel(__m128i left, __m128i above, __m128i corner) {
    const __m128i tripled = _mm_add_epi16(_mm_add_epi16(corner, corner), corner);
    const __m128i threshold = _mm_sub_epi16(_mm_sub_epi16(tripled, above), left);
    const __m128i low = _mm_min_epi16(left, above), high = _mm_max_epi16(left, above);
    const __m128i not_low = _mm_cmpgt_epi16(high, threshold);
    const __m128i not_high = _mm_cmpgt_epi16(threshold, low);
    const __m128i low_or_corner =
        _mm_or_si128(_mm_and_si128(not_low, corner), _mm_andnot_si128(not_low, low));
    return _mm_or_si128(_mm_and_si128(not_high, low_or_corner), _mm_andnot_si128(not_high, high));
}

static inline void unfilter_pixels(png_filter_t filter, png_rows_t rows, const uint8_t *stored) {
    __m128i left = _mm_setzero_si128(), corner = left;
    for (size_t at = 0; at < rows.size; at += rows.step) {
        const __m128i above = load_pixel(rows.above + at);
        const __m128i predicted = filter == PNG_FILTER_LEFT ? left
                                  : filter == PNG_FILTER_AVERAGE
                                      ? _mm_srli_epi16(_mm_add_epi16(left, above), 1)
                                      : paeth_pixel(left, above, corner);
        left = _mm_add_epi8(load_pixel(stored + at), predicted);
        corner = above;
        _mm_storel_epi64((void *)(rows.current + at), _mm_packus_epi16(left, left));
    }
}
#elif defined(__aarch64__)
/* A pixel of any size, a byte to each lane. The lanes past it are never used. */
static inline uint8x8_t paeth_pixel(uint8x8_t left, uint8x8_t above, uint8x8_t corner) {
    const uint8x8_t to_left = vabd_u8(above, corner), to_above = vabd_u8(left, corner);
    /* Cut off at 255, which neither of the others can pass. */
    const uint8x8_t to_corner =
        vqmovn_u16(vabdq_u16(vaddl_u8(left, above), vaddl_u8(corner, corner)));
    const uint8x8_t other = vbsl_u8(vcle_u8(to_above, to_corner), above, corner);
    return vbsl_u8(vcle_u8(to_left, vmin_u8(to_above, to_corner)), left, other);
}

static inline void unfilter_pixels(png_filter_t filter, png_rows_t rows, const uint8_t *stored) {
    uint8x8_t left = vdup_n_u8(0), corner = left;
    for (size_t at = 0; at < rows.size; at += rows.step) {
        const uint8x8_t above = vld1_u8(rows.above + at);
        const uint8x8_t predicted = filter == PNG_FILTER_LEFT ? left
                                    : filter == PNG_FILTER_AVERAGE
                                        ? vhadd_u8(left, above)
                                        : paeth_pixel(left, above, corner);
        left = vadd_u8(vld1_u8(stored + at), predicted);
        corner = above;
        vst1_u8(rows.current + at, left);
    }
}
#endif

static void add_rows(uint8_t *restrict sum, const uint8_t *restrict a, const uint8_t *restrict b,
                     size_t size) {
    for (size_t at = 0; at < size; at++) {
        sum[at] = (uint8_t)(a[at] + b[at]);
    }
}

void png_unfilter(png_filter_t filter, png_rows_t *rows, const uint8_t *stored, bool simd) {
    uint8_t *const spare = rows->above;
    rows->above = rows->current;
    rows->current = spare;
    if (filter == PNG_FILTER_NONE) {
        memcpy(rows->current, stored, rows->size);
        return;
    }
    if (filter == PNG_FILTER_UP) {
        add_rows(rows->current, stored, rows->above, rows->size);
        return;
    }
#if defined(__SSE2__) || defined(__aarch64__)
    if (simd) {
        unfilter_pixels(filter, *rows, stored);
        return;
    }
#endif
    (void)simd;
    unfilter_bytes(filter, rows, stored);
}
