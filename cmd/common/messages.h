/* All that a tool puts on standard error. */
#ifndef COMMON_MESSAGES_H
#define COMMON_MESSAGES_H

#include "base/job.h"

/* A line that shows on a terminal once the work has taken a second. */
typedef struct progress {
    const char *tool_name;
    uint64_t started_ms, next_update_ms;
    bool showing;
} progress_t;

/* Has the job report to `progress`, if standard error is a terminal. */
void progress_attach(progress_t *progress, const char *tool_name, job_t *job);
void progress_clear(progress_t *progress);

void messages_print(job_t *job, const char *tool_name);

#endif
