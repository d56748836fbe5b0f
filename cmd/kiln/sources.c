#include "base/path.h"
#include "kiln/commands.h"
#include "kiln/embedded.h"

static void run(job_t *job, const tool_call_t *call) {
    const char *folder = folder_operand(job, call);
    for (const embedded_file_t *file = source_files; folder != NULL && file->path != NULL; file++) {
        job_output(job, path_join(&job->arena, folder, file->path), file->bytes,
                   OUTPUT_CREATE_FOLDERS | OUTPUT_KEEP_IF_SAME);
    }
}

static const char *const usages[] = {"FOLDER", NULL};

const tool_t sources_command = {
    .name = "kiln sources",
    .summary = "write the C that a game compiles: the loader, the view library and the ports",
    .usages = usages,
    .run = run,
};
