/* Warnings of what an encoded texture lost, or the console's SDK will lose. */
#ifndef TEXTURE_LOSSES_H
#define TEXTURE_LOSSES_H

#include "texture/sheet.h"

void losses_warn(job_t *job, const sheet_t *sheet, const texture_t *texture);

#endif
