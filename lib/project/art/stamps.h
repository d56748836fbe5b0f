/* Keeping each run of texels once. */
#ifndef PROJECT_ART_STAMPS_H
#define PROJECT_ART_STAMPS_H

#include "project/art/gallery.h"
#include "project/art/lookup.h"

#define STAMP_MOST_COLOURS 256U

/* What a stamp would be, with its colours on the stack. */
typedef struct stamp_survey {
    stamp_kind_t kind;
    uint32_t flags;
    uint32_t colour_count; /* STAMP_MOST_COLOURS + 1 if there are more */
    uint32_t colours[STAMP_MOST_COLOURS + 1];
} stamp_survey_t;

/* `fixed` is the user's format, or NULL. */
void stamp_survey(uint32_t platform, const texel_format_t *fixed, const image_t *image,
                  stamp_survey_t *survey);

/* Sets the stamp and the flips of a part that shows `image`, adding a stamp if none will do. */
void stamp_find(gallery_t *gallery, lookup_t *known, const image_t *image,
                const stamp_survey_t *survey, part_t *part);

/* The format that holds any opaque or transparent pixel of a platform without a palette. */
const texel_format_t *stamp_direct_format(uint32_t platform);

#endif
