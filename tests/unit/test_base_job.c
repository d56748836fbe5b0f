/* Arenas, jobs and threads. */
#include "support.h"

#include "base/parallel.h"

START_TEST(released_memory_comes_back_zeroed_and_aligned) {
    arena_t *arena = &test_job()->arena;
    uint8_t *kept = arena_copy(arena, "kept", 4);
    for (size_t size = 32; size < 100000; size = size * 3 + 1) {
        const arena_mark_t mark = arena_mark(arena);
        uint8_t *bytes = arena_alloc(arena, size, 1);
        ck_assert_uint_eq((uintptr_t)bytes % 32, 0);
        ck_assert(bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
        memset(bytes, 0xFF, size);
        arena_release(arena, mark);
    }
    ck_assert_mem_eq(kept, "kept", 5);
}
END_TEST

START_TEST(maps_keep_the_first_value_as_they_grow) {
    arena_t *arena = &test_job()->arena;
    map_t map = {0};
    size_t value = 0;
    ck_assert(!map_find(&map, "0", &value));
    for (size_t i = 0; i < 2000; i++) {
        ck_assert_uint_eq(map_add(arena, &map, text_format(arena, "%zu", i % 1000), i), i % 1000);
    }
    ck_assert(map_find(&map, "999", &value) && value == 999);
    ck_assert(!map_find(&map, "1000", &value));
}
END_TEST

static void want_too_much_on_item_5(void *context, size_t index, arena_t *scratch) {
    (void)context;
    arena_alloc(scratch, index == 5 ? SIZE_MAX : 1, 2);
}

static void run_greedy_threads(job_t *job, void *reached_the_end) {
    job->threads = 3;
    parallel_for(job, 100, want_too_much_on_item_5, NULL);
    *(bool *)reached_the_end = true;
}

START_TEST(memory_running_out_on_a_thread_fails_the_job) {
    bool reached_the_end = false;
    ck_assert(!job_run(test_job(), run_greedy_threads, &reached_the_end));
    ck_assert(test_job()->out_of_memory && !reached_the_end);
}
END_TEST

static void count_visit(void *context, size_t index, arena_t *scratch) {
    (void)scratch;
    ((uint32_t *)context)[index]++;
}

START_TEST(a_team_does_each_item_once_round_after_round) {
    job_t *job = test_job();
    job->threads = 5;
    uint32_t visits[40] = {0};
    for (size_t round = 0; round < 4000; round++) {
        parallel_for(job, round % COUNT_OF(visits), count_visit, visits);
    }
    for (size_t index = 0; index < COUNT_OF(visits); index++) {
        ck_assert_uint_eq(visits[index], 100 * (COUNT_OF(visits) - 1 - index));
    }
}
END_TEST

static void speak(job_t *part, size_t index, void *context) {
    (void)context;
    const char *name = text_format(&part->arena, "file%zu", index);
    job_error(part, (place_t){name, 2, (uint32_t)index, index == 2 ? "a[1]" : NULL}, "bad");
    job_output(part, name, (bytes_t){(const uint8_t *)name, 5}, 0);
}

START_TEST(parts_report_in_order_of_index) {
    job_t *job = test_job();
    job->threads = 4;
    ck_assert(!parallel_jobs(job, 3, speak, NULL));
    ck_assert_str_eq(test_messages(), "file0:2: bad\nfile1:2:1: bad\nfile2:2:2:a[1]: bad\n");
    ck_assert_uint_eq(job->error_count, 3);
    ck_assert_mem_eq(job->outputs.items[2].bytes.data, "file2", 5);
}
END_TEST

START_TEST(a_flood_of_warnings_hides_no_error) {
    job_t *job = test_job();
    for (size_t i = 0; i < JOB_MOST_DIAGNOSTICS + 7; i++) {
        job_warning(job, WARNING_LOAD_BLOCK, NOWHERE, "again");
    }
    ck_assert(job_ok(job));
    job_error(job, IN_FILE("f"), "the one that matters");
    assert_contains(test_messages(), "f: the one that matters");
    ck_assert_uint_eq(job->unlisted_count, 7);
}
END_TEST

START_TEST(a_file_cannot_name_a_device) {
    bytes_t contents;
    ck_assert(!job_read(test_job(), "/dev/null", IN_FILE("map"), 100, &contents));
    ck_assert_str_eq(test_messages(), "map: cannot read '/dev/null': it is not an ordinary file\n");
}
END_TEST

START_TEST(an_endless_input_stops_at_the_limit) {
    bytes_t contents;
    ck_assert(!job_read(test_job(), "/dev/zero", NOWHERE, 1 << 20, &contents));
    assert_contains(test_messages(), "over the limit of 1 MiB");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, released_memory_comes_back_zeroed_and_aligned);
    tcase_add_test(tests, maps_keep_the_first_value_as_they_grow);
    tcase_add_test(tests, memory_running_out_on_a_thread_fails_the_job);
    tcase_add_test(tests, a_team_does_each_item_once_round_after_round);
    tcase_add_test(tests, parts_report_in_order_of_index);
    tcase_add_test(tests, a_flood_of_warnings_hides_no_error);
    tcase_add_test(tests, a_file_cannot_name_a_device);
    tcase_add_test(tests, an_endless_input_stops_at_the_limit);
}
