/* One run of a tool: its memory, what it has to say, the files it read and those it means to write.
 *
 * Libraries take a job, add to it and return; they never print, and write nothing. A function that
 * returns false has added an error. Outputs wait in memory until job_commit() (commit.h), so a job
 * that fails leaves the disk as it was.
 */
#ifndef BASE_JOB_H
#define BASE_JOB_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/os/os.h"
#include "base/warnings.h"

/* Where in the input a message is about. Leave out what is not known. */
typedef struct place {
    const char *file;
    uint32_t line, column; /* from 1 */
    const char *detail;    /* a JSON path or a pixel, where that is the better place */
} place_t;

#define IN_FILE(path) ((place_t){.file = (path)})
#define NOWHERE ((place_t){0})

typedef enum severity {
    SEVERITY_NOTE, /* what -v asks for */
    SEVERITY_WARNING,
    SEVERITY_ERROR
} severity_t;

typedef struct diagnostic {
    severity_t severity;
    const char *place; /* "FILE:LINE:COLUMN" or less; "" for nowhere */
    const char *text;
} diagnostic_t;

typedef struct job_input {
    const char *path;
    os_file_info_t info; /* from just before it was read */
    uint64_t folder_digest;
    bool is_unlikely; /* absent, and ABSENT_POSSIBLE */
} job_input_t;

/* Flags of an output. */
enum {
    OUTPUT_COMPANION = 1,      /* a preview, report or the like: not the depfile's target */
    OUTPUT_KEEP_IF_SAME = 2,   /* an equal file stays untouched, so that make rebuilds nothing */
    OUTPUT_CREATE_FOLDERS = 4, /* as under `-o DIR/` */
    OUTPUT_UNNAMED = 8 /* we chose its name: a companion then replaces only a file of Kiln's */
};

typedef struct job_output {
    const char *path;
    bytes_t bytes;
    uint32_t flags;
} job_output_t;

/* What the user chose for the whole run. Zeroed, it is quiet, plain C on one thread. */
typedef struct job_settings {
    bool verbose;
    bool warnings_are_errors;
    bool silenced[WARNING_COUNT];
    /* Called on the job's own thread as long work goes on; may be NULL. */
    void (*progress)(void *context, size_t done, size_t total);
    void *progress_context;
} job_settings_t;

/* Start with a zeroed one, and end with job_free(). It must not move while it is in use. */
typedef struct job {
    arena_t arena;    /* working memory */
    uint32_t threads; /* the most to use; 0 is 1 */
    bool simd;        /* whether AVX2 or NEON may be used */
    os_team_t *team;
    job_settings_t settings;

    arena_t results; /* holds the lists below, so that `arena` can be released under them */
    LIST(diagnostic_t) diagnostics;
    LIST(job_input_t) inputs;
    LIST(job_output_t) outputs;
    map_t input_indices;
    os_file_info_t standard_input; /* if it was read */
    size_t error_count;
    size_t unlisted_count; /* warnings and errors past JOB_MOST_DIAGNOSTICS */
    bool bad_usage;        /* the command line is at fault, and not the input */
    bool out_of_memory;    /* an error that has no diagnostic, since that would need memory */
} job_t;

#define JOB_MOST_DIAGNOSTICS 2000

/* Runs `work` so that running out of memory is an error. Returns whether the job is free of them.
 */
bool job_run(job_t *job, void (*work)(job_t *job, void *context), void *context);

void job_free(job_t *job);

bool job_ok(const job_t *job);

/* Say what was found, the limit and the likely fix, with no capital or full stop. Both errors
 * return false, for `return job_error(...)`. */
bool job_error(job_t *job, place_t place, const char *format, ...) PRINTF_LIKE(3);
bool job_usage_error(job_t *job, const char *format, ...) PRINTF_LIKE(2);
void job_warning(job_t *job, warning_t warning, place_t place, const char *format, ...)
    PRINTF_LIKE(4);
void job_note(job_t *job, place_t place, const char *format, ...) PRINTF_LIKE(3);

/* A note that is shown without -v too. */
void job_remark(job_t *job, place_t place, const char *format, ...) PRINTF_LIKE(3);

void job_progress(const job_t *job, size_t done, size_t total);

/* Reads a whole file, or standard input for "-", and records it for the depfile. The bytes are in
 * the arena, aligned for the loader, with a NUL after them. A file longer than `limit` is refused
 * unread. `named_at` is the place that asked for the file, or NOWHERE for the command line. */
bool job_read(job_t *job, const char *path, place_t named_at, size_t limit, bytes_t *contents);

/* Records a file or folder that the result depends on, without reading it. */
void job_depend(job_t *job, const char *path);

typedef enum absence {
    ABSENT_AWAITED, /* the file is lacking, and this is where the user would put it */
    ABSENT_POSSIBLE /* a long shot, or the file was found elsewhere */
} absence_t;

/* Records that the result would differ if there were a file at `path`. --watch and a depfile for
 * make look out for each; other depfiles can only name its folder, and do so if it is awaited. */
void job_depend_on_absent(job_t *job, const char *path, absence_t absence);

/* Whether there is an ordinary file at `path`. If there is nothing, it is recorded as awaited. */
bool job_look_for(job_t *job, const char *path);

/* Whether any of those files or folders is no longer as the job found it. */
bool job_inputs_changed(const job_t *job);

/* Queues a copy of `bytes` to be written to `path`, or to standard output for "-". */
void job_output(job_t *job, const char *path, bytes_t bytes, uint32_t flags);

/* Moves the messages, inputs and outputs of `part` to the end of the job's. */
void job_absorb(job_t *job, job_t *part);

#endif
