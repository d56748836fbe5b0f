/* The whole of texconv's work: read, arrange, encode and wrap, with the previews and the notes for
 * -v. settings.h checks that the options suit each other.
 */
#ifndef TEXTURE_CONVERT_H
#define TEXTURE_CONVERT_H

#include "texture/containers/container.h"
#include "texture/encode.h"

/* One texture to make. */
typedef struct texture_task {
    const char *const *inputs;
    size_t input_count;
    const char *output;
    const char *preview; /* may be NULL */
} texture_task_t;

typedef enum preview_kind {
    PREVIEW_TEXELS,
    PREVIEW_LEVELS,
    PREVIEW_FILTERED
} preview_kind_t;

typedef struct conversion {
    texture_options_t texture;
    const char *palette_path; /* of a fixed palette, or NULL */
    bool shared_palette;      /* between the tasks */
    const container_t *container;
    container_options_t wrapping;
    preview_kind_t preview_kind;
    uint32_t preview_flags; /* for job_output() */
} conversion_t;

bool texture_convert(job_t *job, const conversion_t *conversion, const texture_task_t *tasks,
                     size_t task_count);

/* As texconv's command line has it: one texture of all the inputs, or where the output is a folder
 * one of each, named after it. The preview may be a folder too. */
bool texture_convert_all(job_t *job, const conversion_t *conversion, const texture_task_t *all);

#endif
