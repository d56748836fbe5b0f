/* Fixed palettes, told apart by their content: GIMP's .gpl (with Aseprite's alpha column), JASC
 * .pal, or a picture. An indexed picture gives its palette. Any other gives its pixels if it is a
 * swatch of no more pixels than `entries`, or else its colours in the order that they first appear.
 */
#ifndef TEXTURE_PALETTE_FILE_H
#define TEXTURE_PALETTE_FILE_H

#include "image/quantise/quantise.h"

/* `entries` is how many the format holds. Unused entries past that, which editors pad a picture's
 * palette with, are left out; otherwise the result may be longer. */
bool palette_file_read(job_t *job, const char *path, uint32_t entries, palette_t *palette);

/* The same from memory; `path` is for messages. */
bool palette_file_decode(job_t *job, const char *path, bytes_t file, uint32_t entries,
                         palette_t *palette);

#endif
