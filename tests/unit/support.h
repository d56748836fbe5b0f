/* What the unit tests share. A test file defines add_tests(); main() is in support.c. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>
#include <string.h>

#include "base/job.h"

void add_tests(TCase *tests);

/* A fresh job for each test, freed after it. */
job_t *test_job(void);

/* The job's messages so far, one to a line, as "PLACE: TEXT". */
const char *test_messages(void);

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "\"%s\" is not in \"%s\"", part, text)

/* Seeded, so that a failure repeats. `state` must not be 0. */
uint32_t test_random(uint32_t *state);

#endif
