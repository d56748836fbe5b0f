/* The part of Check that the tests of the loader and lib/view use, for CPUs that Debian has no
 * Check for. */
#ifndef CROSS_CHECK_H
#define CROSS_CHECK_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct TCase {
    uint32_t run_count;
} TCase;

#define START_TEST(name) static void name(void)
#define END_TEST
#define tcase_add_test(tests, test) ((test)(), (tests)->run_count++)

/* Ends the program if `holds` is false. */
void check_that(bool holds, const char *claim, const char *file, uint32_t line);

#define ck_assert(claim) check_that(claim, #claim, __FILE__, __LINE__)
#define ck_assert_int_eq(a, b) ck_assert((intmax_t)(a) == (intmax_t)(b))
#define ck_assert_msg(claim, ...) ck_assert(claim)
#define ck_assert_uint_eq(a, b) ck_assert((uintmax_t)(a) == (uintmax_t)(b))
#define ck_assert_uint_lt(a, b) ck_assert((uintmax_t)(a) < (uintmax_t)(b))
#define ck_assert_uint_gt(a, b) ck_assert((uintmax_t)(a) > (uintmax_t)(b))
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp(a, b, size) == 0)

#endif
