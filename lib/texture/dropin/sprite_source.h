/* A picture and its format, as mksprite settles them. A game's code is written for the format that
 * mksprite chose, so AUTO here follows the mksprite of that branch, and not
 * choose.h.
 */
#ifndef TEXTURE_DROPIN_SPRITE_SOURCE_H
#define TEXTURE_DROPIN_SPRITE_SOURCE_H

#include "texture/libdragon.h"
#include "texture/sheet.h"

typedef struct sprite_source_options {
    const char *path;   /* "-" is standard input */
    const char *name;   /* for messages, and searched for the name of a format */
    const char *format; /* a known one, or NULL for AUTO */
    libdragon_branch_t branch;
    bool is_exact; /* the branch was named or found, so even its poor choices are followed */
    bool gamma;
    bool is_detail; /* so AUTO must not choose a palette */
} sprite_source_options_t;

/* Whether any mksprite has a format of that name, though we may not make it. */
bool sprite_format_is_known(const char *name);

/* The name of its format, if that is one that we do not make; or else NULL. */
const char *sprite_source_foreign_format(arena_t *arena, const sprite_source_options_t *options);

/* The sheet has one tile. Unless `planes` comes back as PLANES_NONE, `format` is RGBA16. */
bool sprite_source_read(job_t *job, const sprite_source_options_t *options, sheet_t *sheet,
                        const texel_format_t **format, planes_kind_t *planes);

#endif
