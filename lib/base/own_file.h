/* Telling a file that Kiln wrote, in this release or an earlier one, from a user's of the same
 * name.
 *
 * Some kinds have no room for a mark, or had none in 1.0, so each is known by its shape.
 */
#ifndef BASE_OWN_FILE_H
#define BASE_OWN_FILE_H

#include "base/job.h"

/* The first lines of the source and headers that come with packs. They never change. */
#define OWN_FILE_KILNPAK "/* Written by kilnpak. Do not edit. */\n"
#define OWN_FILE_BUILD "/* Written by kiln build. Do not edit. */\n"

/* Whether it begins with either. A NUL must follow it. */
bool own_file_is_pack_code(bytes_t file);

/* Whether `old`, which lies where `output` is to go, is an earlier output of the same kind.
 * `has_main` says that the file which it would have accompanied is there too. */
bool own_file_recognised(arena_t *arena, const job_output_t *output, bytes_t old, bool has_main);

#endif
