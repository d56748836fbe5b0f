/* stb_image, with the decoders that we use. It takes much on trust, so a reader checks a file's
 * structure and length first, and says what size it expects.
 */
#ifndef IMAGE_READERS_STB_H
#define IMAGE_READERS_STB_H

#include "image/readers/reader.h"

/* Decodes `file`, which may differ from the reading's own, into `image`. Returns NULL, or why it
 * could not. */
const char *stb_decode(const reading_t *reading, bytes_t file, const image_t *image);

#endif
