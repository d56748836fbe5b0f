#include "support.h"

#include <stdlib.h>

job_t *test_job(void) {
    static job_t job;
    return &job;
}

const char *test_messages(void) {
    job_t *job = test_job();
    buffer_t text = {.arena = &job->arena};
    for (size_t i = 0; i < job->diagnostics.count; i++) {
        const diagnostic_t *diagnostic = &job->diagnostics.items[i];
        buffer_format(&text, "%s: %s\n", diagnostic->place, diagnostic->text);
    }
    return buffer_text(&text);
}

uint32_t test_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

static void free_job(void) {
    job_free(test_job());
}

int main(int argc, char **argv) {
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 120);
    tcase_add_checked_fixture(tests, NULL, free_job);
    add_tests(tests);
    Suite *suite = suite_create(argc > 0 ? argv[0] : "unit");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
