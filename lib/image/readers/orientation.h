/* Turning a picture the right way up. An orientation is Exif's number for how it was stored: 1 is
 * upright, 2 to 4 are mirrored or upside down, and 5 to 8 have rows and columns exchanged.
 */
#ifndef IMAGE_READERS_ORIENTATION_H
#define IMAGE_READERS_ORIENTATION_H

#include "base/buffer.h"
#include "image/image.h"

enum {
    ORIENTATION_UPRIGHT = 1
};

/* From the TIFF structure in an Exif block. Upright where it does not say, or makes no sense. */
uint32_t orientation_from_exif(bytes_t tiff);

bool orientation_is_sideways(uint32_t orientation);

/* `upright` has the size of `stored`, with the sides exchanged if that is sideways. */
void orientation_apply(uint32_t orientation, const image_t *stored, const image_t *upright);

/* Left to right, in place. */
void orientation_mirror(const image_t *image);

#endif
