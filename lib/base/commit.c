#include "base/commit.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/kiln_file.h"
#include "base/own_file.h"
#include "base/path.h"

typedef struct step {
    const job_output_t *output;
    const char *place; /* the real path, so that a symbolic link is written through and kept */
    const char *fresh, *backup;
    os_file_info_t before, after;
    bool staged, backed_up, installed;
} step_t;

typedef struct folder {
    const char *path;
    bool created;
} folder_t;

/* All that needs memory is worked out first, so that nothing can cut the writing short. */
typedef struct plan {
    LIST(step_t) steps;
    LIST(folder_t) folders; /* to create, parents first */
    LIST(job_output_t) streams;
    map_t places, folder_paths;
    const char *main_path; /* of the last output so far that is no companion */
    bool depends_on_folders;
    const char *failed_path;
    const char *twin_path; /* another output, which turned out to be the same file */
    os_error_t error;
} plan_t;

static const char *identity_of(arena_t *arena, os_file_info_t info) {
    return text_format(arena, "%" PRIu64 ":%" PRIu64, info.device, info.inode);
}

static bool refuse_inputs_as_outputs(job_t *job) {
    map_t inputs = {0};
    for (size_t i = 0; i < job->inputs.count; i++) {
        map_add(&job->arena, &inputs, identity_of(&job->arena, job->inputs.items[i].info), i);
    }
    const char *standard_input = identity_of(&job->arena, job->standard_input);
    for (size_t i = 0; i < job->outputs.count; i++) {
        const char *path = job->outputs.items[i].path;
        const bool is_stdout = text_equal(path, "-");
        const os_file_info_t info =
            is_stdout ? os_descriptor_info(OS_STANDARD_OUTPUT) : os_file_info(path);
        const char *identity = identity_of(&job->arena, info);
        size_t input = 0;
        const bool is_named = map_find(&inputs, identity, &input);
        if (info.kind == OS_FILE && (is_named || text_equal(identity, standard_input))) {
            job_error(job, IN_FILE(is_stdout ? "<stdout>" : path),
                      "this output is also the input '%s', which it would destroy; give the output "
                      "another name or folder",
                      is_named ? job->inputs.items[input].path : "<stdin>");
        }
    }
    return job_ok(job);
}

static bool is_unchanged(job_t *job, const job_output_t *output) {
    bytes_t old;
    return os_read_file(&job->arena, output->path, output->bytes.size, &old) == OS_OK &&
           old.size == output->bytes.size && memcmp(old.data, output->bytes.data, old.size) == 0;
}

static bool may_replace(job_t *job, const plan_t *plan, const job_output_t *output) {
    const uint32_t unasked = OUTPUT_COMPANION | OUTPUT_UNNAMED;
    if ((output->flags & unasked) != unasked) {
        return true;
    }
    const bool has_main = plan->main_path != NULL && os_file_info(plan->main_path).kind == OS_FILE;
    const arena_mark_t mark = arena_mark(&job->arena);
    bytes_t old = {0};
    const bool is_ours =
        os_read_file(&job->arena, output->path, KILN_FILE_MOST_BYTES, &old) == OS_OK &&
        own_file_recognised(&job->arena, output, old, has_main);
    const bool is_another_packs = !is_ours && old.data != NULL && own_file_is_pack_code(old);
    arena_release(&job->arena, mark);
    return is_ours ||
           job_error(
               job, IN_FILE(output->path),
               "%s; move it away, or give the output another name or folder",
               is_another_packs
                   ? "this file belongs to another pack, and would be replaced"
                   : "Kiln did not write this file, and would replace it with one of its own");
}

static void plan_folders(arena_t *arena, plan_t *plan, const char *place) {
    const char *folder = path_folder(arena, place);
    size_t index = 0;
    if (text_equal(folder, place) || map_find(&plan->folder_paths, folder, &index) ||
        os_file_info(folder).kind != OS_MISSING) {
        return;
    }
    plan_folders(arena, plan, folder);
    map_add(arena, &plan->folder_paths, folder, plan->folders.count);
    LIST_PUSH(arena, &plan->folders)->path = folder;
}

/* The clock tells apart processes of one id: in containers, or after a crash. */
static const char *hidden_name(arena_t *arena, const char *place, size_t index, const char *use) {
    const char *name = text_format(arena, ".kiln-%" PRIu32 "-%" PRIx64 "-%zu.%s", os_process_id(),
                                   os_milliseconds(), index, use);
    return path_join(arena, path_folder(arena, place), name);
}

static os_descriptor_t descriptor_for(arena_t *arena, const char *path) {
    return text_equal(path, "-") ? OS_STANDARD_OUTPUT : os_descriptor_named(arena, path);
}

static void plan_output(job_t *job, plan_t *plan, size_t index) {
    arena_t *arena = &job->arena;
    const job_output_t *output = &job->outputs.items[index];
    const bool is_stdout = text_equal(output->path, "-");
    const bool is_open = descriptor_for(arena, output->path) != OS_NO_DESCRIPTOR;
    const os_file_info_t before = os_file_info(output->path);
    const os_file_kind_t kind = is_open ? OS_STREAM : before.kind;
    if ((output->flags & OUTPUT_COMPANION) == 0) {
        plan->main_path = output->path;
    }
    if (is_stdout && map_add(arena, &plan->places, output->path, index) != index) {
        job_error(job, NOWHERE, "two outputs would be mixed on standard output; give one a file");
        return;
    }
    if (kind == OS_STREAM) {
        *LIST_PUSH(arena, &plan->streams) = *output;
        return;
    }
    if (kind == OS_FOLDER || path_names_folder(output->path) || *output->path == '\0') {
        job_error(job, IN_FILE(output->path), "cannot write it: a file's name is needed here");
        return;
    }
    const char *place = os_real_path(arena, output->path);
    if (map_add(arena, &plan->places, place, index) != index) {
        job_error(job, IN_FILE(output->path),
                  "two outputs would be written to this one file; give them different names, or if "
                  "they are named after their inputs, rename an input");
        return;
    }
    if ((output->flags & OUTPUT_KEEP_IF_SAME) != 0 && is_unchanged(job, output)) {
        return;
    }
    if (kind == OS_FILE && !may_replace(job, plan, output)) {
        return;
    }
    if ((output->flags & OUTPUT_CREATE_FOLDERS) != 0) {
        plan_folders(arena, plan, place);
    }
    const step_t step = {
        .output = output,
        .place = place,
        .fresh = hidden_name(arena, place, index, "new"),
        .backup = hidden_name(arena, place, index, "old"),
        .before = before,
    };
    *LIST_PUSH(arena, &plan->steps) = step;
}

static bool succeeded(plan_t *plan, const char *path, os_error_t error) {
    plan->failed_path = path;
    plan->error = error;
    return error == OS_OK;
}

static bool stage(plan_t *plan) {
    for (size_t i = 0; i < plan->folders.count; i++) {
        folder_t *folder = &plan->folders.items[i];
        const os_error_t error = os_create_folder(folder->path);
        folder->created = error == OS_OK;
        /* Under `make -j` another process may just have made it. */
        if (error != EEXIST && !succeeded(plan, folder->path, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < plan->steps.count; i++) {
        step_t *step = &plan->steps.items[i];
        const os_error_t error = os_create_file(step->fresh, step->output->bytes);
        step->staged = succeeded(plan, step->output->path, error);
        if (!step->staged) {
            return false;
        }
    }
    return true;
}

/* Only the disk knows whether "Cave.lvl" and "cave.lvl" are one file, as on Windows and macOS. */
static bool is_taken_by_a_twin(plan_t *plan, size_t index) {
    const step_t *step = &plan->steps.items[index];
    const os_file_info_t now = os_file_info(step->place);
    const bool is_new = now.kind == OS_FILE && !os_same_file(now, step->before);
    for (size_t i = index + 1; is_new && i < plan->steps.count; i++) {
        if (os_same_file(now, plan->steps.items[i].after)) {
            plan->failed_path = step->output->path;
            plan->twin_path = plan->steps.items[i].output->path;
            return true;
        }
    }
    return false;
}

/* Last first: the main output was queued first, and make must not find it fresh while its depfile
 * or companions are old, even after a kill that cannot be held back. */
static bool install(plan_t *plan) {
    for (size_t i = plan->steps.count; i-- > 0;) {
        step_t *step = &plan->steps.items[i];
        if (is_taken_by_a_twin(plan, i)) {
            return false;
        }
        if (step->before.kind == OS_FILE && i > 0) {
            step->backed_up = os_duplicate(step->place, step->backup) == OS_OK ||
                              os_rename(step->place, step->backup) == OS_OK;
        }
        step->installed = succeeded(plan, step->output->path, os_rename(step->fresh, step->place));
        if (!step->installed) {
            return false;
        }
        step->after = os_file_info(step->place);
    }
    return true;
}

static void tidy_up(const plan_t *plan, bool undo) {
    for (size_t i = 0; i < plan->steps.count; i++) {
        const step_t *step = &plan->steps.items[i];
        if (step->staged && !step->installed) {
            os_remove(step->fresh);
        }
        if (undo && step->installed && step->before.kind != OS_FILE) {
            os_remove(step->place);
        }
        /* What could not be replaced is still in place, and could not be put back either. */
        const bool is_whole = !step->installed && os_file_info(step->place).kind == OS_FILE;
        if (step->backed_up &&
            (!undo || is_whole || os_rename(step->backup, step->place) == OS_OK)) {
            os_remove(step->backup);
        }
    }
    for (size_t i = plan->folders.count; undo && i-- > 0;) {
        if (plan->folders.items[i].created) {
            os_remove(plan->folders.items[i].path);
        }
    }
}

static void write_files(void *context) {
    plan_t *plan = context;
    const bool written = stage(plan) && install(plan);
    tidy_up(plan, !written);
    /* Renaming moved the time of the folder, which a depfile may name. No output may be older. */
    for (size_t i = 0; written && plan->depends_on_folders && i < plan->steps.count; i++) {
        os_touch(plan->steps.items[i].place);
    }
}

/* These go first, and can be interrupted: a pipe may block, and cannot be undone. */
static bool write_streams(arena_t *arena, plan_t *plan) {
    for (size_t i = 0; i < plan->streams.count; i++) {
        const job_output_t *stream = &plan->streams.items[i];
        const os_descriptor_t descriptor = descriptor_for(arena, stream->path);
        if (!succeeded(plan, text_equal(stream->path, "-") ? "<stdout>" : stream->path,
                       descriptor != OS_NO_DESCRIPTOR
                           ? os_write_descriptor(descriptor, stream->bytes)
                           : os_write_stream(stream->path, stream->bytes))) {
            return false;
        }
    }
    return true;
}

bool job_commit(job_t *job) {
    if (!job_ok(job) || !refuse_inputs_as_outputs(job)) {
        return false;
    }
    plan_t plan = {0};
    for (size_t i = 0; i < job->inputs.count; i++) {
        plan.depends_on_folders |= job->inputs.items[i].info.kind != OS_FILE;
    }
    for (size_t i = 0; i < job->outputs.count; i++) {
        plan_output(job, &plan, i);
    }
    if (job_ok(job) && write_streams(&job->arena, &plan)) {
        os_uninterrupted(write_files, &plan);
    }
    if (plan.twin_path != NULL) {
        job_error(job, IN_FILE(plan.failed_path),
                  "this disk takes it and '%s' for one file; give them names that differ by more "
                  "than letter case",
                  plan.twin_path);
    } else if (plan.error != OS_OK) {
        job_error(job, IN_FILE(plan.failed_path), "cannot write it: %s",
                  plan.error == ENOENT ? "its folder does not exist" : os_error_text(plan.error));
    }
    return job_ok(job);
}
