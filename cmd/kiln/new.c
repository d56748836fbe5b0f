#include "base/path.h"
#include "kiln/commands.h"
#include "kiln/embedded.h"

/* The starter's Makefile reads this if there is no kiln on PATH. */
#define OWN_PATH_FILE ".kiln-path"

static void add_file(job_t *job, const char *folder, const char *name, bytes_t bytes) {
    const char *path = path_join(&job->arena, folder, name);
    if (job_ok(job) && (os_file_info(path).kind != OS_MISSING || os_is_link(path))) {
        job_error(job, IN_FILE(path),
                  "this exists already, so nothing was written; name a new or an empty folder");
    }
    job_output(job, path, bytes, OUTPUT_CREATE_FOLDERS);
}

static void run(job_t *job, const tool_call_t *call) {
    const char *folder = folder_operand(job, call);
    if (folder == NULL) {
        return;
    }
    for (const embedded_file_t *file = starter_files; file->path != NULL; file++) {
        add_file(job, folder, file->path, file->bytes);
    }
    const char *own_path = os_own_path(&job->arena);
    if (own_path != NULL) {
        buffer_t line = {.arena = &job->arena};
        buffer_format(&line, "%s\n", own_path);
        add_file(job, folder, OWN_PATH_FILE, buffer_bytes(&line));
    }
}

static const char *const usages[] = {"FOLDER", NULL};

const tool_t new_command = {
    .name = "kiln new",
    .summary = "write a small game to start from; `make run` in its folder plays it",
    .usages = usages,
    .run = run,
};
