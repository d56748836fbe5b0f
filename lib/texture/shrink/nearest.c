#include "texture/shrink/nearest.h"

#include <string.h>

#include "base/vectorise.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define HAVE_AVX2_SEARCH 1
#elif defined(__aarch64__)
#include <arm_neon.h>
#define HAVE_NEON_SEARCH 1
#endif

enum {
    EMPTY = 1 << 30, /* as a norm */
    FURTHEST = (1 << (31 - NEAREST_PLACE_BITS)) - 1,
    NOTHING = FURTHEST << NEAREST_PLACE_BITS,
    PAIR_VALUES = 2 * NEAREST_LANES
};

/* A distance is |q|^2 + |v|^2 - 2 q.v. A key is a distance above a place, so that one minimum
 * finds both. */
typedef struct scan {
    const int16_t *values;
    const int32_t *norms;
    uint32_t pairs, count;
    int16_t factors[NEAREST_MOST_AXES]; /* -2 q */
    int32_t norm;
} scan_t;

vectors_t vectors_create(arena_t *arena, uint32_t axes, uint32_t capacity, bool simd) {
    const size_t room = (size_t)capacity + NEAREST_LANES;
    const vectors_t vectors = {axes / 2, simd, ARENA_NEW(arena, int16_t, room * axes),
                               ARENA_NEW(arena, int32_t, room)};
    for (size_t place = 0; place < room; place++) {
        vectors.norms[place] = EMPTY;
    }
    return vectors;
}

void vectors_set(vectors_t *vectors, uint32_t place, const int16_t *vector) {
    const size_t lane = place % NEAREST_LANES;
    int16_t *values = vectors->values + 2 * ((place - lane) * vectors->pairs + lane);
    int32_t norm = 0;
    for (size_t pair = 0; pair < vectors->pairs; pair++, vector += 2) {
        memcpy(values + pair * PAIR_VALUES, vector, 2 * sizeof *vector);
        norm += vector[0] * vector[0] + vector[1] * vector[1];
    }
    vectors->norms[place] = norm;
}

void vectors_clear(vectors_t *vectors, uint32_t place) {
    vectors->norms[place] = EMPTY;
}

static inline void scan_plain(const scan_t *scan, size_t pairs, int32_t *restrict keys) {
    const int16_t *restrict values = scan->values;
    int16_t factors[NEAREST_MOST_AXES / 2][PAIR_VALUES];
    for (size_t pair = 0; pair < pairs; pair++) {
        for (size_t i = 0; i < PAIR_VALUES; i++) {
            factors[pair][i] = scan->factors[2 * pair + i % 2];
        }
    }
    for (size_t lane = 0; lane < NEAREST_LANES; lane++) {
        keys[lane] = NOTHING;
    }
    for (size_t at = 0; at < scan->count; at += NEAREST_LANES) {
        /* Summing even and odd axes apart keeps the inner loop a plain multiply-add. */
        int32_t sums[PAIR_VALUES] = {0};
        for (size_t pair = 0; pair < pairs; pair++, values += PAIR_VALUES) {
            KEEP_ROLLED for (size_t i = 0; i < PAIR_VALUES; i++) {
                sums[i] += values[i] * factors[pair][i];
            }
        }
        KEEP_ROLLED for (size_t lane = 0; lane < NEAREST_LANES; lane++) {
            const int32_t distance =
                sums[2 * lane] + sums[2 * lane + 1] + scan->norms[at + lane] + scan->norm;
            const int32_t key =
                (distance < FURTHEST ? distance : FURTHEST) << NEAREST_PLACE_BITS | (int32_t)at;
            keys[lane] = key < keys[lane] ? key : keys[lane];
        }
    }
}

#ifdef HAVE_AVX2_SEARCH
__attribute__((target("avx2"), always_inline)) static inline void
scan_pairs_avx2(const scan_t *scan, size_t pairs, int32_t *keys) {
    __m256i factors[NEAREST_MOST_AXES / 2];
    for (size_t pair = 0; pair < pairs; pair++) {
        int32_t both;
        memcpy(&both, &scan->factors[2 * pair], sizeof both);
        factors[pair] = _mm256_set1_epi32(both);
    }
    const __m256i *values = (const __m256i *)scan->values;
    __m256i least = _mm256_set1_epi32(NOTHING);
    __m256i place = _mm256_setzero_si256();
    for (size_t at = 0; at < scan->count; at += NEAREST_LANES) {
        __m256i sum = _mm256_add_epi32(_mm256_loadu_si256((const __m256i *)(scan->norms + at)),
                                       _mm256_set1_epi32(scan->norm));
        for (size_t pair = 0; pair < pairs; pair++, values++) {
            sum =
                _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_loadu_si256(values), factors[pair]));
        }
        sum = _mm256_min_epi32(sum, _mm256_set1_epi32(FURTHEST));
        least = _mm256_min_epi32(
            least, _mm256_or_si256(_mm256_slli_epi32(sum, NEAREST_PLACE_BITS), place));
        place = _mm256_add_epi32(place, _mm256_set1_epi32(NEAREST_LANES));
    }
    _mm256_storeu_si256((__m256i *)keys, least);
}

/* The usual lengths get unrolled copies. */
__attribute__((target("avx2"))) static void scan_avx2(const scan_t *scan, int32_t *keys) {
    if (scan->pairs == 4) {
        scan_pairs_avx2(scan, 4, keys);
    } else if (scan->pairs == 8) {
        scan_pairs_avx2(scan, 8, keys);
    } else {
        scan_pairs_avx2(scan, scan->pairs, keys);
    }
}
#endif

#ifdef HAVE_NEON_SEARCH
static inline void scan_pairs_neon(const scan_t *scan, size_t pairs, int32_t *keys) {
    const int16_t *values = scan->values;
    int32x4_t least[2] = {vdupq_n_s32(NOTHING), vdupq_n_s32(NOTHING)};
    for (size_t at = 0; at < scan->count; at += NEAREST_LANES) {
        int32x4_t sums[2] = {vld1q_s32(scan->norms + at), vld1q_s32(scan->norms + at + 4)};
        for (size_t pair = 0; pair < pairs; pair++, values += PAIR_VALUES) {
            const int16x8x2_t axes = vld2q_s16(values);
            for (size_t i = 0; i < 2; i++) {
                const int16_t factor = scan->factors[2 * pair + i];
                sums[0] = vmlal_n_s16(sums[0], vget_low_s16(axes.val[i]), factor);
                sums[1] = vmlal_high_n_s16(sums[1], axes.val[i], factor);
            }
        }
        for (size_t half = 0; half < 2; half++) {
            const int32x4_t distances =
                vminq_s32(vaddq_s32(sums[half], vdupq_n_s32(scan->norm)), vdupq_n_s32(FURTHEST));
            least[half] =
                vminq_s32(least[half], vorrq_s32(vshlq_n_s32(distances, NEAREST_PLACE_BITS),
                                                 vdupq_n_s32((int32_t)at)));
        }
    }
    vst1q_s32(keys, least[0]);
    vst1q_s32(keys + 4, least[1]);
}

static void scan_neon(const scan_t *scan, int32_t *keys) {
    if (scan->pairs == 4) {
        scan_pairs_neon(scan, 4, keys);
    } else if (scan->pairs == 8) {
        scan_pairs_neon(scan, 8, keys);
    } else {
        scan_pairs_neon(scan, scan->pairs, keys);
    }
}
#endif

static void find_keys(const scan_t *scan, bool simd, int32_t *keys) {
#ifdef HAVE_AVX2_SEARCH
    if (simd) {
        scan_avx2(scan, keys);
        return;
    }
#elif defined(HAVE_NEON_SEARCH)
    if (simd) {
        scan_neon(scan, keys);
        return;
    }
#else
    (void)simd;
#endif
    if (scan->pairs == 4) {
        scan_plain(scan, 4, keys);
    } else {
        scan_plain(scan, scan->pairs, keys);
    }
}

uint32_t vectors_search(const vectors_t *vectors, const int16_t *query, uint32_t first,
                        uint32_t count, uint32_t most, uint32_t *places) {
    scan_t scan = {.values = vectors->values + (size_t)first * 2 * vectors->pairs,
                   .norms = vectors->norms + first,
                   .pairs = vectors->pairs,
                   .count = count};
    for (size_t axis = 0; axis < 2 * (size_t)vectors->pairs; axis++) {
        scan.factors[axis] = (int16_t)(-2 * query[axis]);
        scan.norm += query[axis] * query[axis];
    }
    int32_t keys[NEAREST_LANES];
    find_keys(&scan, vectors->simd, keys);

    /* Counting ranks sorts without a branch. */
    int32_t ranks[NEAREST_LANES] = {0};
    uint32_t found = 0;
    for (int32_t lane = 0; lane < NEAREST_LANES; lane++) {
        keys[lane] |= lane;
        found += keys[lane] < NOTHING;
    }
    for (size_t other = 0; other < NEAREST_LANES; other++) {
        for (size_t lane = 0; lane < NEAREST_LANES; lane++) {
            ranks[lane] += keys[other] < keys[lane];
        }
    }
    uint32_t sorted[NEAREST_LANES];
    for (size_t lane = 0; lane < NEAREST_LANES; lane++) {
        sorted[ranks[lane]] = first + ((uint32_t)keys[lane] & (NEAREST_MOST_SEARCHED - 1));
    }
    found = found < most ? found : most;
    for (size_t i = 0; i < found; i++) {
        places[i] = sorted[i];
    }
    return found;
}
