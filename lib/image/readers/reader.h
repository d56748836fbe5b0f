/* Each kind of picture has a reader: one source file here, and one row in picture.c.
 *
 * A reader learns the size and the number of frames, calls reading_begin(), which checks the limits
 * before it takes any memory, and then fills in the frames.
 */
#ifndef IMAGE_READERS_READER_H
#define IMAGE_READERS_READER_H

#include "image/picture.h"

typedef struct reading {
    job_t *job;
    bytes_t file;
    uint32_t flags;
    picture_gate_t gate; /* zeroed for none */
    picture_t *picture;  /* zeroed, but for its path and kind */
    arena_t *scratch;    /* freed once the picture is read */
    bool owns_file;      /* which may then be overwritten */
} reading_t;

typedef struct picture_reader {
    const char *name;
    const char *extensions[3]; /* those that are not needed are NULL */
    bool (*recognises)(bytes_t file);
    bool (*read)(const reading_t *reading);
} picture_reader_t;

extern const picture_reader_t aseprite_reader, png_reader, gif_reader, jpeg_reader, qoi_reader,
    bmp_reader, tga_reader;

bool bytes_hold(bytes_t file, size_t offset, const char *text);

bool reading_check_limits(const reading_t *reading, uint32_t width, uint32_t height,
                          size_t frame_count);

/* Checks the limits and the gate, and gives the picture frames of transparent black. Under
 * PICTURE_SIZE_ONLY it stops the reader, with no error. */
bool reading_begin(const reading_t *reading, uint32_t width, uint32_t height, size_t frame_count);

/* The same for one frame, with `spare` bytes after its pixels to work in. */
bool reading_begin_still(const reading_t *reading, uint32_t width, uint32_t height, size_t spare);

/* Moves pixels that a library made with malloc() into a frame, and frees them. */
void reading_take_pixels(void *pixels, const image_t *image);

/* Makes the picture an indexed one, with entries of transparent black. Returns its indices. */
uint8_t *reading_add_palette(const reading_t *reading, uint32_t colour_count);

/* Colours the frames from their indices. */
bool reading_apply_palette(const reading_t *reading);

/* Warns of a flaw that costs no pixel. Say what it is, and what is done about it. */
void reading_pass_over(const reading_t *reading, const char *format, ...) PRINTF_LIKE(2);

/* The errors that readers share. All return false. */
bool reading_cut_short(const reading_t *reading);
bool reading_damaged(const reading_t *reading, const char *format, ...) PRINTF_LIKE(2);
bool reading_altered(const reading_t *reading, const char *cause); /* a checksum fails */
bool reading_unsupported(const reading_t *reading, const char *format, ...) PRINTF_LIKE(2);
bool reading_bad_index(const reading_t *reading, size_t frame, uint32_t x, uint32_t y,
                       uint32_t index, uint32_t colour_count);

/* Says what a file that no reader recognises is, if it can, and what to do about it. */
bool reading_refuse_foreign(const reading_t *reading);

#endif
