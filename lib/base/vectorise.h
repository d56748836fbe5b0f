/* For plain C that is compiled twice: as it is, and for AVX2, which job_t's `simd` chooses. Both
 * copies do the same integer arithmetic, so they give the same bytes.
 */
#ifndef BASE_VECTORISE_H
#define BASE_VECTORISE_H

/* Marks the second copy. */
#if defined(__GNUC__) && defined(__x86_64__)
#define FOR_AVX2 __attribute__((target("avx2")))
#else
#define FOR_AVX2
#endif

/* Marks all that a copy calls, which must be compiled with it. */
#if defined(__GNUC__)
#define STEP static inline __attribute__((always_inline))
#else
#define STEP static inline
#endif

/* Left alone, gcc -O3 unrolls a short loop whole and then fails to vectorise it. */
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_ROLLED _Pragma("GCC unroll 2")
#else
#define KEEP_ROLLED
#endif

#endif
