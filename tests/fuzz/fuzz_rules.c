/* The reader of kiln.json, and its patterns against some names. */
#include "project/rules.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void apply_rules(job_t *job, void *context) {
    static const char *const names[] = {
        "a", "hero.aseprite", "maps/cave.tmx", "art/caf\xC3\xA9/glow.i8.png",
        "a/a/a/a/a/a/a/a/a/a/a/a/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"};
    const char *path = "absent/kiln.json";
    bytes_t file = *(const bytes_t *)context;
    file.data = arena_copy(&job->arena, file.data, file.size);
    project_options_t options = {.target = TARGET_N64};
    rules_t rules;
    if (!rules_read(job, path, json_parse(job, path, file), &options, &rules)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        rules_note_use(&rules, names[i], rules_for(&rules, names[i]).use);
    }
    rules_report_unused(job, &rules);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    job_run(&job, apply_rules, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
