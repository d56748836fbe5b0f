/* What must hold of any picture that a reader accepts. */
#ifndef FUZZ_PICTURE_H
#define FUZZ_PICTURE_H

#include "image/colour.h"
#include "image/picture.h"

static inline bool agrees_with_indices(const picture_t *picture) {
    const size_t area = image_area(picture->frames);
    for (size_t at = 0; picture->indices != NULL && at < area * picture->frame_count; at++) {
        const uint8_t index = picture->indices[at];
        const rgba_t pixel = picture->frames[at / area].pixels[at % area];
        if (index >= picture->palette_count ||
            colour_key(pixel) != colour_key(picture->palette[index])) {
            return false;
        }
    }
    return true;
}

#endif
