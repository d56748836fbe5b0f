/* stb_image, with the decoders that we use. It takes much on trust, so a reader checks a file's
 * structure and length first, and says what size it expects.
 */
#ifndef IMAGE_READERS_STB_H
#define IMAGE_READERS_STB_H

#include "image/readers/reader.h"

/* Decodes the file that is `head`, which may be empty, and then `body`, into `image`. Returns NULL,
 * or why it could not. */
const char *stb_decode(const reading_t *reading, bytes_t head, bytes_t body, const image_t *image);

/* Gives the CRC-32 of those pixels, and leaves the image as it is. */
bool stb_checksum(const reading_t *reading, bytes_t file, const image_t *image, uint32_t *crc);

#endif
