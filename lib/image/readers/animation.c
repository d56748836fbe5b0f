#include "image/readers/animation.h"

#include <inttypes.h>
#include <string.h>

#include "image/colour.h"

typedef struct palette_use {
    bool used[PICTURE_MOST_COLOURS];
    bool has_holes;     /* transparent pixels that their index does not account for */
    bool has_strangers; /* visible ones, which blending made */
} palette_use_t;

bool animation_check_patch(const reading_t *reading, size_t frame, const patch_t *patch,
                           uint32_t width, uint32_t height) {
    if (patch->width == 0 || patch->height == 0) {
        return reading_damaged(reading, "frame %zu has no pixels", frame + 1);
    }
    if ((uint64_t)patch->x + patch->width > width || (uint64_t)patch->y + patch->height > height) {
        return reading_damaged(reading,
                               "frame %zu, %" PRIu32 "x%" PRIu32 " at %" PRIu32 ",%" PRIu32
                               ", reaches outside the %" PRIu32 "x%" PRIu32 " picture",
                               frame + 1, patch->width, patch->height, patch->x, patch->y, width,
                               height);
    }
    return true;
}

uint8_t *animation_indices(const picture_t *picture, size_t frame) {
    return picture->indices != NULL ? picture->indices + frame * image_area(picture->frames) : NULL;
}

void animation_begin_frame(const picture_t *picture, size_t frame, const patch_t *patch,
                           backdrop_t *backdrop) {
    const image_t *image = &picture->frames[frame];
    if (backdrop->frame != NULL) {
        memcpy(image->pixels, backdrop->frame->pixels, image_area(image) * sizeof(rgba_t));
        if (picture->indices != NULL) {
            const size_t earlier = (size_t)(backdrop->frame - picture->frames);
            memcpy(animation_indices(picture, frame), animation_indices(picture, earlier),
                   image_area(image));
        }
        const patch_t *cleared = &backdrop->cleared;
        for (uint32_t y = cleared->y; y < cleared->y + cleared->height; y++) {
            memset(image_row(image, y) + cleared->x, 0, cleared->width * sizeof(rgba_t));
        }
    }
    if (patch->disposal != DISPOSAL_RESTORE) {
        *backdrop = (backdrop_t){image, patch->disposal == DISPOSAL_CLEAR ? *patch : (patch_t){0}};
    }
}

static palette_use_t survey(const picture_t *picture) {
    palette_use_t use = {0};
    const size_t area = image_area(picture->frames);
    for (size_t frame = 0; frame < picture->frame_count; frame++) {
        const uint8_t *indices = animation_indices(picture, frame);
        const rgba_t *pixels = picture->frames[frame].pixels;
        for (size_t at = 0; at < area; at++) {
            if (colour_key(pixels[at]) == colour_key(picture->palette[indices[at]])) {
                use.used[indices[at]] = true;
            } else if (pixels[at].a == 0) {
                use.has_holes = true;
            } else {
                use.has_strangers = true;
            }
        }
    }
    return use;
}

/* One that is transparent already, or else the first that is free. */
static uint32_t entry_for_holes(const picture_t *picture, const palette_use_t *use) {
    for (uint32_t index = 0; index < picture->palette_count; index++) {
        if (picture->palette[index].a == 0) {
            return index;
        }
    }
    uint32_t index = 0;
    while (index < NO_INDEX && use->used[index]) {
        index++;
    }
    return index;
}

static void fill_holes(const picture_t *picture, uint8_t entry) {
    const size_t area = image_area(picture->frames);
    for (size_t frame = 0; frame < picture->frame_count; frame++) {
        uint8_t *indices = animation_indices(picture, frame);
        rgba_t *pixels = picture->frames[frame].pixels;
        for (size_t at = 0; at < area; at++) {
            if (pixels[at].a == 0) {
                indices[at] = picture->palette[indices[at]].a == 0 ? indices[at] : entry;
                pixels[at] = picture->palette[indices[at]];
            }
        }
    }
}

void animation_settle_indices(picture_t *picture, uint32_t preferred) {
    if (picture->indices == NULL) {
        return;
    }
    const palette_use_t use = survey(picture);
    if (preferred < picture->palette_count && !use.used[preferred]) {
        picture->palette[preferred].a = 0;
    }
    const uint32_t entry = entry_for_holes(picture, &use);
    if (use.has_strangers || (use.has_holes && entry == NO_INDEX)) {
        picture->indices = NULL;
        picture->palette = NULL;
        picture->palette_count = 0;
    } else if (use.has_holes) {
        picture->palette[entry].a = 0;
        picture->palette_count += entry == picture->palette_count;
        fill_holes(picture, (uint8_t)entry);
    }
}
