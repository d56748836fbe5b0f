/* Telling a file that Kiln wrote, in this release or an earlier one, from a user's of the same
 * name.
 *
 * Some kinds have no room for a mark, or had none in 1.0, so each is known by its shape.
 */
#ifndef BASE_OWN_FILE_H
#define BASE_OWN_FILE_H

#include "base/job.h"

/* Whether `old`, which lies where `output` is to go, is an earlier output of the same kind.
 * `has_main` says that the file which it would have accompanied is there too. */
bool own_file_recognised(arena_t *arena, const job_output_t *output, bytes_t old, bool has_main);

#endif
