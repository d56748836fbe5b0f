#include "texconv/stand_in.h"

#include <string.h>

#include "base/path.h"

#define LONGEST_NAME 15

typedef struct stand_in {
    const char *name;
    const char *through_texconv;
    int (*main)(const char *name, int argc, char **argv);
} stand_in_t;

static const stand_in_t stand_ins[] = {
    {"mksprite", "texconv --as mksprite", mksprite_main},
    {"gxtexconv", "texconv --as gxtexconv", gxtexconv_main},
};

const char *stand_in_name(size_t index) {
    return index < COUNT_OF(stand_ins) ? stand_ins[index].name : NULL;
}

/* How many arguments `--as NAME` takes up at the start; 0 if it is not there. */
static int length_of_request(const char *name, int argc, char **argv) {
    if (argc > 1 && text_starts_with(argv[1], "--as=")) {
        return text_equal_any_case(argv[1] + strlen("--as="), name) ? 1 : 0;
    }
    return argc > 2 && text_equal(argv[1], "--as") && text_equal_any_case(argv[2], name) ? 2 : 0;
}

/* Windows starts mksprite.exe with or without its extension, in any letter case. */
static bool is_called(const char *program, const char *name) {
    const char *given = path_name(program);
    const char *end = path_has_extension(given, ".exe") ? path_extension(given) : strchr(given, 0);
    char stem[LONGEST_NAME + 1] = "";
    if (end - given <= LONGEST_NAME) {
        memcpy(stem, given, (size_t)(end - given));
    }
    return text_equal_any_case(stem, name);
}

bool stand_in_run(int argc, char **argv, int *status) {
    for (const stand_in_t *tool = stand_ins; tool < stand_ins + COUNT_OF(stand_ins); tool++) {
        const int taken = length_of_request(tool->name, argc, argv);
        if (taken != 0 || (argc > 0 && is_called(argv[0], tool->name))) {
            *status = tool->main(taken != 0 ? tool->through_texconv : tool->name, argc - taken,
                                 argv + taken);
            return true;
        }
    }
    return false;
}

const char *stand_in_silence(arena_t *arena, const char *text, void *field) {
    (void)arena;
    for (size_t i = 0; i < WARNING_COUNT; i++) {
        if (text_equal(warning_info((warning_t)i)->name, text)) {
            ((bool *)field)[i] = true;
            return NULL;
        }
    }
    return "the name of a warning";
}

void stand_in_report_as(job_t *job, const job_settings_t *reporting) {
    job_settings_t settings = *reporting;
    settings.progress = job->settings.progress;
    settings.progress_context = job->settings.progress_context;
    job->settings = settings;
}
