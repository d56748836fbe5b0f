/* Pictures as artists save them: PNG, GIF, JPEG, BMP and TGA.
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

/* What to keep besides the frames. */
enum {
    PICTURE_WIDE_SAMPLES = 1
};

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

    /* The pixels as R, G, B, A of 16 bits each, if asked for and a still PNG has them. */
    const uint16_t *wide_samples;
} picture_t;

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

/* If it is a known kind that we do not read, words to follow "this is", with the way out. */
const char *picture_foreign_kind(bytes_t file);

#endif
