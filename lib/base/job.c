#include "base/job.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"

typedef struct guarded_work {
    job_t *job;
    void (*work)(job_t *job, void *context);
    void *context;
} guarded_work_t;

static void run_under_guard(void *context) {
    const guarded_work_t *call = context;
    call->job->results.escape = call->job->arena.escape;
    call->work(call->job, call->context);
}

bool job_run(job_t *job, void (*work)(job_t *job, void *context), void *context) {
    guarded_work_t call = {job, work, context};
    if (!arena_guard(&job->arena, run_under_guard, &call)) {
        job->out_of_memory = true;
    }
    job->results.escape = job->arena.escape;
    return job_ok(job);
}

void job_free(job_t *job) {
    os_team_end(&job->team);
    arena_free(&job->arena);
    arena_free(&job->results);
    *job = (job_t){0};
}

bool job_ok(const job_t *job) {
    return job->error_count == 0 && !job->out_of_memory;
}

static const char *place_text(arena_t *arena, place_t place) {
    buffer_t text = {.arena = arena};
    if (place.file != NULL) {
        buffer_add_text(&text, text_equal(place.file, "-") ? "<stdin>" : place.file);
    }
    if (place.line != 0) {
        buffer_format(&text, ":%" PRIu32, place.line);
    }
    if (place.line != 0 && place.column != 0) {
        buffer_format(&text, ":%" PRIu32, place.column);
    }
    if (place.detail != NULL && *place.detail != '\0') {
        buffer_format(&text, ":%s", place.detail);
    }
    return buffer_text(&text);
}

/* A flood of warnings must not hide the errors, so those have an allowance of their own. */
static bool has_room_for(job_t *job, severity_t severity) {
    const size_t so_far = severity == SEVERITY_ERROR ? job->error_count : job->diagnostics.count;
    job->error_count += severity == SEVERITY_ERROR;
    if (severity == SEVERITY_NOTE || so_far < JOB_MOST_DIAGNOSTICS) {
        return true;
    }
    job->unlisted_count++;
    return false;
}

static void report(job_t *job, severity_t severity, place_t place, const char *warning_name,
                   const char *format, va_list arguments) {
    if (!has_room_for(job, severity)) {
        return;
    }
    buffer_t text = {.arena = &job->results};
    buffer_format_list(&text, format, arguments);
    if (warning_name != NULL) {
        buffer_format(&text, " [-W%s]", warning_name);
    }
    const diagnostic_t diagnostic = {severity, place_text(&job->results, place),
                                     buffer_text(&text)};
    *LIST_PUSH(&job->results, &job->diagnostics) = diagnostic;
}

bool job_error(job_t *job, place_t place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(job, SEVERITY_ERROR, place, NULL, format, arguments);
    va_end(arguments);
    return false;
}

bool job_usage_error(job_t *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(job, SEVERITY_ERROR, NOWHERE, NULL, format, arguments);
    va_end(arguments);
    job->bad_usage = true;
    return false;
}

void job_warning(job_t *job, warning_t warning, place_t place, const char *format, ...) {
    if (job->settings.silenced[warning]) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(job, job->settings.warnings_are_errors ? SEVERITY_ERROR : SEVERITY_WARNING, place,
           warning_info(warning)->name, format, arguments);
    va_end(arguments);
}

void job_note(job_t *job, place_t place, const char *format, ...) {
    if (!job->settings.verbose) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(job, SEVERITY_NOTE, place, NULL, format, arguments);
    va_end(arguments);
}

void job_remark(job_t *job, place_t place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(job, SEVERITY_NOTE, place, NULL, format, arguments);
    va_end(arguments);
}

void job_progress(const job_t *job, size_t done, size_t total) {
    if (job->settings.progress != NULL) {
        job->settings.progress(job->settings.progress_context, done, total);
    }
}

static void add_input(job_t *job, job_input_t input) {
    const size_t index = job->inputs.count;
    const size_t first = map_add(&job->results, &job->input_indices, input.path, index);
    if (first == index) {
        *LIST_PUSH(&job->results, &job->inputs) = input;
    } else if (!input.is_unlikely) {
        job->inputs.items[first].is_unlikely = false;
    }
}

void job_depend(job_t *job, const char *path) {
    const os_file_info_t info = os_file_info(path);
    const uint64_t digest = info.kind == OS_FOLDER ? os_folder_digest(path) : 0;
    add_input(job, (job_input_t){text_copy(&job->results, path), info, digest, false});
}

void job_depend_on_absent(job_t *job, const char *path, absence_t absence) {
    /* A folder or a pipe of that name stands in the file's way, and must not pass for its coming.
     */
    const os_file_kind_t kind = os_file_info(path).kind;
    if (kind == OS_MISSING || kind == OS_FILE) {
        add_input(job, (job_input_t){.path = text_copy(&job->results, path),
                                     .is_unlikely = absence == ABSENT_POSSIBLE});
    }
}

bool job_look_for(job_t *job, const char *path) {
    const os_file_kind_t kind = os_file_info(path).kind;
    if (kind == OS_MISSING) {
        job_depend_on_absent(job, path, ABSENT_AWAITED);
    }
    return kind == OS_FILE;
}

/* A folder is judged by its names, since its time also moves when an output is written there. */
static bool has_changed(const job_input_t *input) {
    const os_file_info_t then = input->info;
    const os_file_info_t now = os_file_info(input->path);
    if (now.kind != then.kind || now.inode != then.inode) {
        return true;
    }
    if (now.kind == OS_FOLDER) {
        return os_folder_digest(input->path) != input->folder_digest;
    }
    return now.size != then.size || now.changed_ns != then.changed_ns ||
           now.touched_ns != then.touched_ns;
}

bool job_inputs_changed(const job_t *job) {
    for (size_t i = 0; i < job->inputs.count; i++) {
        if (has_changed(&job->inputs.items[i])) {
            return true;
        }
    }
    return false;
}

static bool cannot_read(job_t *job, const char *path, place_t named_at, const char *cause) {
    if (named_at.file == NULL) {
        return job_error(job, IN_FILE(path), "cannot read it: %s", cause);
    }
    return job_error(job, named_at, "cannot read '%s': %s", path, cause);
}

bool job_read(job_t *job, const char *path, place_t named_at, size_t limit, bytes_t *contents) {
    const bool is_stdin = text_equal(path, "-") && named_at.file == NULL;
    if (is_stdin) {
        job->standard_input = os_descriptor_info(OS_STANDARD_INPUT);
    } else {
        job_depend(job, path);
    }
    /* A level could otherwise name a pipe or a terminal, and stall the build. */
    if (named_at.file != NULL && os_file_info(path).kind == OS_STREAM) {
        return cannot_read(job, path, named_at, "it is not an ordinary file");
    }
    const os_error_t error = os_read_file(&job->arena, is_stdin ? NULL : path, limit, contents);
    if (error == OS_TOO_LARGE) {
        return cannot_read(job, path, named_at,
                           text_format(&job->arena,
                                       "it is over the limit of %zu MiB for such a file",
                                       limit >> 20));
    }
    if (error != OS_OK) {
        return cannot_read(job, path, named_at, os_error_text(error));
    }
    if (text_starts_with((const char *)contents->data, "version https://git-lfs.")) {
        return cannot_read(job, path, named_at,
                           "it is a Git LFS pointer and not the file itself; run 'git lfs pull'");
    }
    return true;
}

void job_output(job_t *job, const char *path, bytes_t bytes, uint32_t flags) {
    const job_output_t output = {
        .path = text_copy(&job->results, path),
        .bytes = {arena_copy(&job->results, bytes.data, bytes.size), bytes.size},
        .flags = flags,
    };
    *LIST_PUSH(&job->results, &job->outputs) = output;
}

void job_absorb(job_t *job, job_t *part) {
    arena_adopt(&job->results, &part->results);
    const size_t errors_before = job->error_count;
    for (size_t i = 0; i < part->diagnostics.count; i++) {
        if (has_room_for(job, part->diagnostics.items[i].severity)) {
            *LIST_PUSH(&job->results, &job->diagnostics) = part->diagnostics.items[i];
        }
    }
    for (size_t i = 0; i < part->inputs.count; i++) {
        add_input(job, part->inputs.items[i]);
    }
    for (size_t i = 0; i < part->outputs.count; i++) {
        *LIST_PUSH(&job->results, &job->outputs) = part->outputs.items[i];
    }
    if (part->standard_input.kind != OS_MISSING) {
        job->standard_input = part->standard_input;
    }
    job->error_count = errors_before + part->error_count;
    job->unlisted_count += part->unlisted_count;
    job->bad_usage |= part->bad_usage;
    job->out_of_memory |= part->out_of_memory;
    job_free(part);
}
