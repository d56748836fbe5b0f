/* The rule that tells make or Ninja which files an output came from. */
#ifndef BASE_DEPFILE_H
#define BASE_DEPFILE_H

#include "base/job.h"

/* Queues a depfile for the job's outputs and inputs so far. Each input also gets an empty rule, so
 * that removing one does not stop make. */
bool depfile_output(job_t *job, const char *path);

typedef enum depfile_reader {
    DEPFILE_FOR_BOTH,
    DEPFILE_FOR_MAKE, /* GNU make, which can ask whether an absent file has come */
    DEPFILE_FOR_NINJA /* or CMake */
} depfile_reader_t;

bool depfile_output_for(job_t *job, const char *path, depfile_reader_t reader);

#endif
