/* Seeing a level before it is flashed: a picture from above or in first person, and a report of
 * what its frames cost. The picture from above is drawn from the model, which any level has. The
 * other two need a 2.5D level, and go through lib/view from the compiled bytes, as a game does.
 */
#ifndef LEVEL_PREVIEW_PREVIEW_H
#define LEVEL_PREVIEW_PREVIEW_H

#include "level/compile.h"

typedef struct preview_view {
    bool given;
    double x, y; /* in the level's pixels */
    double degrees;
} preview_view_t;

#define PREVIEW_NO_BUDGET UINT32_MAX

/* But for the budget, fields that are 0 ask for nothing, or for the default. */
typedef struct preview_options {
    const char *picture_path, *report_path;
    uint32_t picture_flags, report_flags; /* for job_output() */
    preview_view_t view;
    uint32_t max_uploads; /* or PREVIEW_NO_BUDGET */
    uint32_t directions;  /* to look in from each cell */
    bool every_cell;      /* never a sample */
    uint32_t texel_bits;  /* of the sheets on the console */
} preview_options_t;

static inline bool preview_measures(const preview_options_t *options) {
    return options->report_path != NULL || options->max_uploads != PREVIEW_NO_BUDGET;
}

/* `level`, `compiled_with` and `file` are as level_compile() took and left them. */
bool level_preview(job_t *job, const level_t *level, const level_options_t *compiled_with,
                   bytes_t file, const preview_options_t *options);

#endif
