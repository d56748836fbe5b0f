/* Composing the frames of a GIF or an animated PNG.
 *
 * Both store a frame as a patch that is drawn over what the frames before it left behind. That is
 * always an earlier frame with at most one rectangle cleared, so no separate canvas is kept.
 */
#ifndef IMAGE_READERS_ANIMATION_H
#define IMAGE_READERS_ANIMATION_H

#include "image/readers/reader.h"

/* What becomes of a patch once its frame has been shown. */
typedef enum disposal {
    DISPOSAL_KEEP,
    DISPOSAL_CLEAR,
    DISPOSAL_RESTORE
} disposal_t;

typedef struct patch {
    uint32_t x, y, width, height;
    disposal_t disposal;
} patch_t;

/* What the next patch is drawn over. Zeroed, it is transparent. */
typedef struct backdrop {
    const image_t *frame;
    patch_t cleared;
} backdrop_t;

/* Fails if the patch is empty or reaches outside a picture of that size. */
bool animation_check_patch(const reading_t *reading, size_t frame, const patch_t *patch,
                           uint32_t width, uint32_t height);

/* The picture's indices for one frame, to draw into; NULL if it has none. */
uint8_t *animation_indices(const picture_t *picture, size_t frame);

/* Copies the backdrop into a frame, ready for its patch, and moves it on for the next frame. */
void animation_begin_frame(const picture_t *picture, size_t frame, const patch_t *patch,
                           backdrop_t *backdrop);

/* Once all is drawn, gives transparent pixels an entry of the palette: `preferred` if nothing
 * visible uses it. The picture loses its indices if they cannot describe it. */
void animation_settle_indices(picture_t *picture, uint32_t preferred);

#define NO_INDEX PICTURE_MOST_COLOURS

#endif
