/* A distance is |p|^2 + |c|^2 - 2 p.c, of which only the last two terms vary with the centre: two
 * multiply-adds of 16-bit pairs for each point and centre.
 */
#include "image/quantise/kernel.h"

#include <string.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define HAVE_AVX2_KERNELS 1
#elif defined(__aarch64__)
#include <arm_neon.h>
#define HAVE_NEON_KERNELS 1
#endif

typedef struct probe {
    int16_t factors[POSITION_AXES]; /* -2 c, scaled */
    int32_t bias;                   /* |c|^2, scaled, plus the centre's index */
} probe_t;

static uint32_t padded(uint32_t count) {
    return (count + KERNEL_LANES - 1) / KERNEL_LANES * KERNEL_LANES;
}

points_t points_create(arena_t *arena, uint32_t capacity) {
    const size_t room = padded(capacity);
    return (points_t){
        .red_green = ARENA_NEW(arena, int16_t, 2 * room),
        .blue_alpha = ARENA_NEW(arena, int16_t, 2 * room),
        .norms = ARENA_NEW(arena, int32_t, room),
        .weights = ARENA_NEW(arena, uint32_t, room),
    };
}

match_t *matches_create(arena_t *arena, uint32_t count) {
    return ARENA_NEW(arena, match_t, padded(count));
}

static probe_t probe_of(position_t centre, uint32_t index) {
    probe_t probe;
    for (int axis = 0; axis < POSITION_AXES; axis++) {
        probe.factors[axis] = (int16_t)(centre.axis[axis] * -2 * KERNEL_SCALE);
    }
    probe.bias =
        (position_distance(centre, (position_t){{0}}) << KERNEL_INDEX_BITS) + (int32_t)index;
    return probe;
}

/* The terms overflow 32 bits on the way to a sum that does not, so they are added unsigned. */
static inline match_t measure(const points_t *points, size_t at, probe_t probe) {
    const int32_t red_green = points->red_green[2 * at] * probe.factors[0] +
                              points->red_green[2 * at + 1] * probe.factors[1];
    const int32_t blue_alpha = points->blue_alpha[2 * at] * probe.factors[2] +
                               points->blue_alpha[2 * at + 1] * probe.factors[3];
    return (uint32_t)red_green + (uint32_t)blue_alpha + (uint32_t)points->norms[at] +
           (uint32_t)probe.bias;
}

static inline match_t least(match_t a, match_t b) {
    return a < b ? a : b;
}

static uint64_t match_plain(const points_t *points, const position_t *centres,
                            uint32_t centre_count, match_t *restrict first,
                            match_t *restrict second) {
    const size_t count = points->count;
    memset(first, 0xFF, count * sizeof *first);
    if (second) {
        memset(second, 0xFF, count * sizeof *second);
    }
    for (uint32_t index = 0; index < centre_count; index++) {
        const probe_t probe = probe_of(centres[index], index);
        if (second) {
            for (size_t at = 0; at < count; at++) {
                const match_t match = measure(points, at, probe);
                second[at] = least(second[at], match > first[at] ? match : first[at]);
                first[at] = least(first[at], match);
            }
        } else {
            for (size_t at = 0; at < count; at++) {
                first[at] = least(first[at], measure(points, at, probe));
            }
        }
    }
    uint64_t error = 0;
    for (size_t at = 0; at < count; at++) {
        error += (uint64_t)match_distance(first[at]) * points->weights[at];
    }
    return error;
}

static uint64_t error_if_moved_plain(const points_t *points, const match_t *first,
                                     const match_t *second, uint32_t index, position_t position) {
    const probe_t probe = probe_of(position, index);
    uint64_t error = 0;
    for (size_t at = 0; at < points->count; at++) {
        /* A mask, since compilers will not vectorise a load under a condition. */
        const match_t orphaned = match_index(first[at]) == index ? UINT32_MAX : 0;
        const match_t other = (second[at] & orphaned) | (first[at] & ~orphaned);
        error += (uint64_t)match_distance(least(other, measure(points, at, probe))) *
                 points->weights[at];
    }
    return error;
}

static uint32_t changes_plain(uint32_t count, const match_t *before, const match_t *after,
                              uint32_t *changed) {
    uint32_t found = 0;
    for (uint32_t at = 0; at < count; at++) {
        changed[found] = at;
        found += match_index(before[at] ^ after[at]) != 0;
    }
    return found;
}

#ifdef HAVE_AVX2_KERNELS
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load(const void *from) {
    return _mm256_loadu_si256((const __m256i *)from);
}

AVX2 static inline __m256i spread_pair(const int16_t *pair) {
    int32_t both;
    memcpy(&both, pair, sizeof both);
    return _mm256_set1_epi32(both);
}

/* Eight matches, less their points' norms: small enough to compare as signed numbers. */
AVX2 static inline __m256i measure_avx2(__m256i red_green, __m256i blue_alpha,
                                        const probe_t *probe) {
    const __m256i products =
        _mm256_add_epi32(_mm256_madd_epi16(red_green, spread_pair(&probe->factors[0])),
                         _mm256_madd_epi16(blue_alpha, spread_pair(&probe->factors[2])));
    return _mm256_add_epi32(products, _mm256_set1_epi32(probe->bias));
}

AVX2 static inline __m256i add_weighted(__m256i sums, __m256i matches, __m256i weights) {
    const __m256i distances = _mm256_srli_epi32(matches, KERNEL_INDEX_BITS);
    const __m256i even = _mm256_mul_epu32(distances, weights);
    const __m256i odd =
        _mm256_mul_epu32(_mm256_srli_epi64(distances, 32), _mm256_srli_epi64(weights, 32));
    return _mm256_add_epi64(sums, _mm256_add_epi64(even, odd));
}

AVX2 static inline uint64_t total(__m256i sums) {
    uint64_t lanes[4];
    _mm256_storeu_si256((__m256i *)lanes, sums);
    return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

AVX2 static uint64_t match_avx2(const points_t *points, const position_t *centres,
                                uint32_t centre_count, match_t *first, match_t *second) {
    probe_t probes[KERNEL_MAX_CENTRES];
    for (uint32_t index = 0; index < centre_count; index++) {
        probes[index] = probe_of(centres[index], index);
    }
    __m256i sums = _mm256_setzero_si256();
    for (size_t at = 0; at < points->count; at += KERNEL_LANES) {
        const __m256i red_green = load(&points->red_green[2 * at]);
        const __m256i blue_alpha = load(&points->blue_alpha[2 * at]);
        const __m256i norms = load(&points->norms[at]);
        __m256i nearest = _mm256_set1_epi32(INT32_MAX);
        if (second) {
            __m256i next = nearest;
            for (uint32_t index = 0; index < centre_count; index++) {
                const __m256i match = measure_avx2(red_green, blue_alpha, &probes[index]);
                next = _mm256_min_epi32(next, _mm256_max_epi32(match, nearest));
                nearest = _mm256_min_epi32(nearest, match);
            }
            _mm256_storeu_si256((__m256i *)&second[at], _mm256_add_epi32(next, norms));
        } else {
#pragma GCC unroll 4
            for (uint32_t index = 0; index < centre_count; index++) {
                nearest =
                    _mm256_min_epi32(nearest, measure_avx2(red_green, blue_alpha, &probes[index]));
            }
        }
        nearest = _mm256_add_epi32(nearest, norms);
        _mm256_storeu_si256((__m256i *)&first[at], nearest);
        sums = add_weighted(sums, nearest, load(&points->weights[at]));
    }
    return total(sums);
}

AVX2 static uint64_t error_if_moved_avx2(const points_t *points, const match_t *first,
                                         const match_t *second, uint32_t index,
                                         position_t position) {
    const probe_t probe = probe_of(position, index);
    const __m256i index_mask = _mm256_set1_epi32(KERNEL_MAX_CENTRES - 1);
    const __m256i moved = _mm256_set1_epi32((int32_t)index);
    __m256i sums = _mm256_setzero_si256();
    for (size_t at = 0; at < points->count; at += KERNEL_LANES) {
        const __m256i nearest = load(&first[at]);
        const __m256i orphaned = _mm256_cmpeq_epi32(_mm256_and_si256(nearest, index_mask), moved);
        const __m256i other =
            _mm256_max_epu32(nearest, _mm256_and_si256(load(&second[at]), orphaned));
        const __m256i match =
            _mm256_add_epi32(measure_avx2(load(&points->red_green[2 * at]),
                                          load(&points->blue_alpha[2 * at]), &probe),
                             load(&points->norms[at]));
        sums = add_weighted(sums, _mm256_min_epu32(other, match), load(&points->weights[at]));
    }
    return total(sums);
}

AVX2 static uint32_t changes_avx2(uint32_t count, const match_t *before, const match_t *after,
                                  uint32_t *changed) {
    enum {
        BATCH = 64
    };
    const __m256i index_mask = _mm256_set1_epi32(KERNEL_MAX_CENTRES - 1);
    uint32_t found = 0;
    for (uint32_t start = 0; start < count; start += BATCH) {
        uint64_t differing = 0;
        for (uint32_t at = start; at < count && at < start + BATCH; at += KERNEL_LANES) {
            const __m256i bits =
                _mm256_and_si256(_mm256_xor_si256(load(&before[at]), load(&after[at])), index_mask);
            const __m256i differs = _mm256_cmpgt_epi32(bits, _mm256_setzero_si256());
            differing |= (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(differs)) << (at - start);
        }
        if (count - start < BATCH) {
            differing &= (UINT64_C(1) << (count - start)) - 1;
        }
        for (; differing; differing &= differing - 1) {
            changed[found++] = start + (uint32_t)__builtin_ctzll(differing);
        }
    }
    return found;
}
#endif

#ifdef HAVE_NEON_KERNELS
/* KERNEL_LANES points, an axis to a vector. */
typedef struct lanes {
    int16x8x2_t red_green, blue_alpha;
} lanes_t;

static inline lanes_t load_lanes(const points_t *points, size_t at) {
    return (lanes_t){vld2q_s16(&points->red_green[2 * at]), vld2q_s16(&points->blue_alpha[2 * at])};
}

/* Their matches, less their norms: small enough to compare as signed numbers. */
static inline int32x4x2_t measure_neon(lanes_t lanes, const probe_t *probe) {
    const int16x4_t factors = vld1_s16(probe->factors);
    int32x4_t low = vld1q_dup_s32(&probe->bias);
    int32x4_t high = low;
    low = vmlal_lane_s16(low, vget_low_s16(lanes.red_green.val[0]), factors, 0);
    low = vmlal_lane_s16(low, vget_low_s16(lanes.red_green.val[1]), factors, 1);
    low = vmlal_lane_s16(low, vget_low_s16(lanes.blue_alpha.val[0]), factors, 2);
    low = vmlal_lane_s16(low, vget_low_s16(lanes.blue_alpha.val[1]), factors, 3);
    high = vmlal_high_lane_s16(high, lanes.red_green.val[0], factors, 0);
    high = vmlal_high_lane_s16(high, lanes.red_green.val[1], factors, 1);
    high = vmlal_high_lane_s16(high, lanes.blue_alpha.val[0], factors, 2);
    high = vmlal_high_lane_s16(high, lanes.blue_alpha.val[1], factors, 3);
    return (int32x4x2_t){{low, high}};
}

static inline uint32x4_t with_norms(int32x4_t measured, const int32_t *norms) {
    return vaddq_u32(vreinterpretq_u32_s32(measured), vreinterpretq_u32_s32(vld1q_s32(norms)));
}

static inline uint64x2_t add_weighted(uint64x2_t sums, uint32x4_t matches, const uint32_t *from) {
    const uint32x4_t distances = vshrq_n_u32(matches, KERNEL_INDEX_BITS);
    const uint32x4_t weights = vld1q_u32(from);
    return vmlal_high_u32(vmlal_u32(sums, vget_low_u32(distances), vget_low_u32(weights)),
                          distances, weights);
}

static uint64_t match_neon(const points_t *points, const position_t *centres, uint32_t centre_count,
                           match_t *first, match_t *second) {
    probe_t probes[KERNEL_MAX_CENTRES];
    for (uint32_t index = 0; index < centre_count; index++) {
        probes[index] = probe_of(centres[index], index);
    }
    const probe_t *const end = probes + centre_count;
    uint64x2_t sums = vdupq_n_u64(0);
    for (size_t at = 0; at < points->count; at += KERNEL_LANES) {
        const lanes_t lanes = load_lanes(points, at);
        int32x4_t nearest[2] = {vdupq_n_s32(INT32_MAX), vdupq_n_s32(INT32_MAX)};
        if (second) {
            int32x4_t next[2] = {nearest[0], nearest[1]};
            for (const probe_t *probe = probes; probe < end; probe++) {
                const int32x4x2_t match = measure_neon(lanes, probe);
                for (size_t half = 0; half < 2; half++) {
                    next[half] = vminq_s32(next[half], vmaxq_s32(match.val[half], nearest[half]));
                    nearest[half] = vminq_s32(nearest[half], match.val[half]);
                }
            }
            vst1q_u32(&second[at], with_norms(next[0], &points->norms[at]));
            vst1q_u32(&second[at + 4], with_norms(next[1], &points->norms[at + 4]));
        } else {
            for (const probe_t *probe = probes; probe < end; probe++) {
                const int32x4x2_t match = measure_neon(lanes, probe);
                nearest[0] = vminq_s32(nearest[0], match.val[0]);
                nearest[1] = vminq_s32(nearest[1], match.val[1]);
            }
        }
        for (size_t half = 0; half < 2; half++) {
            const uint32x4_t matches = with_norms(nearest[half], &points->norms[at + 4 * half]);
            vst1q_u32(&first[at + 4 * half], matches);
            sums = add_weighted(sums, matches, &points->weights[at + 4 * half]);
        }
    }
    return vaddvq_u64(sums);
}

/* Few points change, so most vectors are passed over whole. */
static uint32_t changes_neon(uint32_t count, const match_t *before, const match_t *after,
                             uint32_t *changed) {
    const uint32x4_t index_mask = vdupq_n_u32(KERNEL_MAX_CENTRES - 1);
    uint32_t found = 0;
    for (uint32_t start = 0; start < count; start += KERNEL_LANES) {
        const uint32x4_t low = veorq_u32(vld1q_u32(&before[start]), vld1q_u32(&after[start]));
        const uint32x4_t high =
            veorq_u32(vld1q_u32(&before[start + 4]), vld1q_u32(&after[start + 4]));
        if (vmaxvq_u32(vandq_u32(vorrq_u32(low, high), index_mask)) == 0) {
            continue;
        }
        for (uint32_t at = start; at < count && at < start + KERNEL_LANES; at++) {
            changed[found] = at;
            found += match_index(before[at] ^ after[at]) != 0;
        }
    }
    return found;
}
#endif

const kernels_t *kernels_choose(bool simd) {
    static const kernels_t plain = {match_plain, error_if_moved_plain, changes_plain};
#ifdef HAVE_AVX2_KERNELS
    static const kernels_t avx2 = {match_avx2, error_if_moved_avx2, changes_avx2};
    return simd ? &avx2 : &plain;
#elif defined(HAVE_NEON_KERNELS)
    static const kernels_t neon = {match_neon, error_if_moved_plain, changes_neon};
    return simd ? &neon : &plain;
#else
    (void)simd;
    return &plain;
#endif
}
