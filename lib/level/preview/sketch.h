/* Drawing on a picture of a level. Positions are in the level's pixels, which may be several to one
 * of the picture's. Everything is clipped, and blended over what is there.
 */
#ifndef LEVEL_PREVIEW_SKETCH_H
#define LEVEL_PREVIEW_SKETCH_H

#include "image/image.h"
#include "level/scenery/patch.h"

/* Part of a picture, or where `image` is NULL one colour. */
typedef struct stamp {
    const image_t *image;
    uint32_t x, y, width, height;
    rgba_t colour; /* multiplies the picture */
} stamp_t;

typedef struct sketch {
    image_t image;
    spot_t origin; /* of the picture, in the level */
    double shrink; /* the level's pixels to one of the picture's, each way */
    int64_t work;  /* pixels that may still be drawn; once below 0, no more are */
} sketch_t;

#define SKETCH_WHITE ((rgba_t){255, 255, 255, 255})

/* From 0xRRGGBBAA. */
rgba_t sketch_colour(uint32_t packed);

rgba_t sketch_tinted(rgba_t colour, rgba_t tint);
rgba_t sketch_faded(rgba_t colour, double opacity);

void sketch_stamp(sketch_t *sketch, const stamp_t *stamp, patch_t patch);
void sketch_fill(sketch_t *sketch, rgba_t colour, patch_t patch);

/* Lines and letters are this many of the level's pixels thick: more on a larger picture. */
double sketch_pen(const sketch_t *sketch);

void sketch_line(sketch_t *sketch, rgba_t colour, spot_t from, spot_t to);
void sketch_outline(sketch_t *sketch, rgba_t colour, patch_t patch);

/* In capitals on a dark plate, centred on `middle` but kept within the picture. */
void sketch_label(sketch_t *sketch, rgba_t colour, spot_t middle, const char *text);
spot_t sketch_label_size(const sketch_t *sketch, const char *text);

#endif
