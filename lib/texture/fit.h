/* Choosing the size and the format that look best within TMEM, or within a number of bytes. Each
 * format is tried at the largest sizes that it allows, and shown through the console's filter.
 */
#ifndef TEXTURE_FIT_H
#define TEXTURE_FIT_H

#include "texture/encode.h"

/* Sets the size in the options, and the format or planes unless they are given. A sheet that fits
 * in its automatic format is left as it is, and none is enlarged. Says what it chose in a note. */
bool fit_choose(job_t *job, const sheet_t *sheet, texture_options_t *options);

#endif
