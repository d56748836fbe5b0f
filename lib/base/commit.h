/* Writing a job's outputs: all of them, or none.
 *
 * Each is written whole under a hidden name beside its place, and only then are they renamed, with
 * interrupts held back. If a rename fails, those before it are undone. A reader, be it make or a
 * running game, sees the old file or the new one and never a part.
 */
#ifndef BASE_COMMIT_H
#define BASE_COMMIT_H

#include "base/job.h"

/* Writes nothing if the job has an error, an output is also an input, two share a path, or a
 * companion that the user did not name would replace a file that is not Kiln's. */
bool job_commit(job_t *job);

#endif
