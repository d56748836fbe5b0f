/* Pictures as artists save them: PNG, Aseprite, GIF, JPEG, QOI, BMP and TGA.
 *
 * The kind is told from the content, never from the name. Whatever was stored, a picture arrives as
 * whole frames of RGBA, the right way up, with its palette and indices beside them where it has
 * them. A damaged file is an error and never gives pixels. Colour profiles and gamma are ignored.
 */
#ifndef IMAGE_PICTURE_H
#define IMAGE_PICTURE_H

#include "base/job.h"
#include "image/image.h"

enum {
    PICTURE_MOST_SIDE = 32768,
    PICTURE_MOST_PIXELS = 70000000, /* over all frames; 8193x8193 fits */
    PICTURE_MOST_FRAMES = 4096,
    PICTURE_MOST_BYTES = 300 << 20,
    PICTURE_MOST_COLOURS = 256
};

enum {
    PICTURE_WIDE_LEVELS = 1, /* keep them besides the frames */
    PICTURE_SIZE_ONLY = 2 /* check the limits, give the size and frame count, and warn of nothing */
};

typedef enum picture_direction {
    PICTURE_FORWARD,
    PICTURE_REVERSE,
    PICTURE_PING_PONG,        /* first to last and back, showing neither end twice running */
    PICTURE_PING_PONG_REVERSE /* the same from the last */
} picture_direction_t;

/* A named run of frames: Aseprite's tag. Runs may overlap, and names may be empty or repeated. */
typedef struct picture_animation {
    const char *name;     /* UTF-8 */
    uint32_t first, last; /* from 0; first <= last < frame_count */
    picture_direction_t direction;
    uint32_t repeats; /* passes to play, each way of a ping-pong being one; 0 is for ever */
} picture_animation_t;

typedef struct picture_box {
    int32_t x, y;
    uint32_t width, height;
} picture_box_t;

/* How a slice is from `frame` until its next key. */
typedef struct picture_slice_key {
    uint32_t frame;
    picture_box_t box; /* in the picture, which it may overhang; empty where the slice is hidden */
    bool has_pivot, has_centre;
    int32_t pivot_x, pivot_y; /* from the box's top-left corner */
    picture_box_t centre;     /* of a nine-patch; also from that corner */
} picture_slice_key_t;

/* A named box, such as a hit box. It does not exist before its first key. */
typedef struct picture_slice {
    const char *name;          /* UTF-8 */
    picture_slice_key_t *keys; /* in order of frame */
    uint32_t key_count;
} picture_slice_t;

/* All of it is in the job's arena. */
typedef struct picture {
    const char *path;
    const char *kind; /* "PNG" */
    uint32_t width, height;

    uint32_t frame_count; /* at least 1 */
    image_t *frames;      /* each of the full size, as it is shown once those before it have been */
    uint32_t *delays;     /* how long each is shown, in milliseconds; 0 in a still picture */

    /* NULL unless one palette serves every frame. Then pixel n of frame f is
     * palette[indices[f * width * height + n]]. Unused entries are there too. */
    uint8_t *indices;
    rgba_t *palette;
    uint32_t palette_count;

    /* Each pixel's brightness in 16 bits, if asked for and a still PNG has that depth. */
    const uint16_t *wide_levels;

    /* In the file's order. Only an Aseprite file has any. */
    picture_animation_t *animations;
    uint32_t animation_count;
    picture_slice_t *slices;
    uint32_t slice_count;
} picture_t;

/* BT.601's luma, which is how a colour gives a wide level. */
static inline uint16_t picture_brightness(uint32_t red, uint32_t green, uint32_t blue) {
    return (uint16_t)((77 * red + 150 * green + 29 * blue + 128) >> 8);
}

/* The key that holds in a frame, or NULL if the slice is absent or hidden there. */
const picture_slice_key_t *picture_slice_at(const picture_slice_t *slice, uint32_t frame);

/* A frame's pivot: that of the slice called "pivot", or else of the first slice that has one, or
 * else its top-left corner. */
void picture_pivot(const picture_t *picture, uint32_t frame, int64_t *x, int64_t *y);

/* `named_at` is as for job_read(), and `flags` are PICTURE_... */
bool picture_read(job_t *job, const char *path, place_t named_at, uint32_t flags,
                  picture_t *picture);

/* The same from memory; `path` is for messages. The result does not point into `file`. */
bool picture_decode(job_t *job, const char *path, bytes_t file, uint32_t flags, picture_t *picture);

/* A caller's own limits. `admits` sees the picture once its size and frame count are known, before
 * memory is taken for its pixels, and reports its own error. */
typedef struct picture_gate {
    bool (*admits)(void *context, const picture_t *picture);
    void *context;
} picture_gate_t;

bool picture_read_gated(job_t *job, const char *path, place_t named_at, uint32_t flags,
                        picture_gate_t gate, picture_t *picture);

/* Whether `file` begins as a picture of a kind that we read. */
bool picture_recognised(bytes_t file);

/* Whether a file's name ends as those of a kind that we read do, in any letter case. */
bool picture_has_extension(const char *path);

/* If it is a known kind that we do not read, words to follow "this is", with the way out. */
const char *picture_foreign_kind(bytes_t file);

#endif
