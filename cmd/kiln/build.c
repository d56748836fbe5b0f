#include "kiln/commands.h"

static void run(job_t *job, const tool_call_t *call) {
    if (tool_needs_target(job, call) && tool_needs_output(job, call)) {
        job_error(job, NOWHERE, "this build of Kiln cannot make a project yet");
    }
}

static const char *const usages[] = {
    "-t TARGET [OPTION]... -o OUT.pak|OUT.c|OUT.S [kiln.json|FILE|FOLDER]...", NULL};

const tool_t build_command = {
    .name = "kiln build",
    .summary = "make one pack, and a header of its ids, from levels, pictures and other files",
    .usages = usages,
    .compiles = true,
    .run = run,
};
