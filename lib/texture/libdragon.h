/* Which libdragon a sprite is for. Each branch asserts on any version or wrapper but its own, and
 * its mksprite converts by rules that games have come to rely on.
 */
#ifndef TEXTURE_LIBDRAGON_H
#define TEXTURE_LIBDRAGON_H

#include "base/job.h"

#define LIBDRAGON_VERSION_VARIABLE "KILN_SPRITE_VERSION"

typedef enum libdragon_branch {
    LIBDRAGON_UNSAID, /* as the preview */
    LIBDRAGON_2024,
    LIBDRAGON_TRUNK,
    LIBDRAGON_PREVIEW
} libdragon_branch_t;

/* From LIBDRAGON_2024 on, and then NULL. */
extern const char *const libdragon_names[];

static inline uint32_t libdragon_sprite_version(libdragon_branch_t branch) {
    return branch == LIBDRAGON_2024 || branch == LIBDRAGON_TRUNK ? 4 : 6;
}

/* What --libdragon and --sprite-version say together; either may be 0. */
bool libdragon_given(job_t *job, libdragon_branch_t named, uint32_t version,
                     libdragon_branch_t *branch);

/* For when they say nothing: KILN_SPRITE_VERSION, or else the SDK in N64_INST, or else unsaid. */
bool libdragon_default(job_t *job, libdragon_branch_t *branch);

/* Warns if that branch, as it is in N64_INST, would take an SHQ sprite for another kind. */
void libdragon_check_shq(job_t *job, place_t place, libdragon_branch_t branch);

/* The path of one of that SDK's programs. NULL if there is none, or it is Kiln itself. */
const char *libdragon_program(arena_t *arena, const char *name);

/* Why there is none, to follow "but". */
const char *libdragon_absence(arena_t *arena, const char *name);

/* Runs such a program. One that calls Kiln in its turn finds no SDK, so this cannot go round for
 * ever. Returns false, with an error about `place`, if it cannot start or it fails. */
bool libdragon_run(job_t *job, place_t place, const text_list_t *arguments, bytes_t input,
                   os_ending_t *ending);

#endif
