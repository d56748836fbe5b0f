/* What the user's own libdragon does for us: its stronger compression, and whole commands that ask
 * for what Kiln does not make.
 */
#ifndef TEXTURE_DROPIN_HAND_OVER_H
#define TEXTURE_DROPIN_HAND_OVER_H

#include "texture/libdragon.h"

/* Passes an uncompressed sprite through mkasset. `name` is its picture's, for messages. */
bool hand_over_compression(job_t *job, const char *name, uint32_t level, bytes_t *sprite);

/* Runs mksprite, which writes its own files. If it fails, those that the arguments seem to name are
 * put back as they were. `what` is the reason, such as "the format YUV16". */
bool hand_over_command(job_t *job, place_t place, const char *what, const text_list_t *arguments);

#endif
