/* Warnings of what an encoded texture lost, or the console's SDK will lose. */
#ifndef TEXTURE_LOSSES_H
#define TEXTURE_LOSSES_H

#include "texture/sheet.h"

void losses_warn(job_t *job, const sheet_t *sheet, const texture_t *texture);

/* The same warnings of alpha, for parts of a picture that are yet to be given that format. */
void losses_foresee(job_t *job, const char *path, const texel_format_t *format,
                    const image_t *images, size_t count);

#endif
