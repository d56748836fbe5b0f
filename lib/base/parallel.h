/* Work spread over the job's threads. Items are handed out in no fixed order, so each must depend
 * on its index alone and write only what is its own; then the thread count cannot change a result.
 */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "base/job.h"

/* Calls `work` for each index below `count`. It must not touch the job: it allocates from
 * `scratch`, which is emptied after each item. */
void parallel_for(job_t *job, size_t count,
                  void (*work)(void *context, size_t index, arena_t *scratch), void *context);

/* The same for whole files: each item has a job of its own, whose messages, inputs and outputs
 * join `job` in order of index. Nothing else that it allocates survives. Returns job_ok(job). */
bool parallel_jobs(job_t *job, size_t count, void (*work)(job_t *part, size_t index, void *context),
                   void *context);

#endif
