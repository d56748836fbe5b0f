#include "texconv/stand_in.h"

#include <string.h>

#include "base/path.h"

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

bool stand_in_run(int argc, char **argv, int *status) {
    for (const stand_in_t *tool = stand_ins; tool < stand_ins + COUNT_OF(stand_ins); tool++) {
        const int taken = length_of_request(tool->name, argc, argv);
        if (taken != 0 || (argc > 0 && text_equal(path_name(argv[0]), tool->name))) {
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
