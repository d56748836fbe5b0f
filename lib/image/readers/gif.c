/* GIF, still or animated (CompuServe, GIF89a).
 *
 * The blocks are walked here first, to count the frames before any memory is taken and to tell a
 * missing trailer from real truncation. giflib then unpacks each frame, a row at a time.
 */
#include <gif_lib.h>
#include <inttypes.h>
#include <string.h>

#include "base/endian.h"
#include "image/readers/animation.h"

enum {
    SCREEN_BYTES = 13,
    DESCRIPTOR_BYTES = 9,
    CONTROL_BYTES = 4,
    BLOCK_EXTENSION = 0x21,
    BLOCK_FRAME = 0x2C,
    BLOCK_TRAILER = 0x3B,
    HAS_TABLE = 0x80,
    IS_INTERLACED = 0x40
};

typedef struct gif_frame {
    size_t offset; /* of its descriptor */
    patch_t patch;
    bool interlaced;
    bytes_t table;        /* red, green, blue */
    uint32_t transparent; /* or NO_INDEX */
    uint32_t delay;
} gif_frame_t;

typedef struct gif {
    const reading_t *reading;
    size_t at;
    uint32_t screen_width, screen_height;
    uint32_t width, height; /* of the screen, grown to hold every frame */
    bytes_t table;
    gif_frame_t coming; /* what extensions have said of the next frame */
    size_t frame_count; /* may be past the limit, where the list stops */
    LIST(gif_frame_t) frames;
    bool loops, has_pixels, has_trailer;
} gif_t;

/* Kept until giflib has been closed, since reporting it may run out of memory. */
typedef struct gif_fault {
    int library_error;
    size_t frame;
    uint32_t x, y, index; /* of a pixel past the palette, if giflib has no error */
} gif_fault_t;

static bool recognises(bytes_t file) {
    return bytes_hold(file, 0, "GIF8");
}

/* The next `size` bytes, or NULL with an error. */
static const uint8_t *take(gif_t *gif, size_t size) {
    if (size > gif->reading->file.size - gif->at) {
        reading_cut_short(gif->reading);
        return NULL;
    }
    gif->at += size;
    return gif->reading->file.data + gif->at - size;
}

static bool take_table(gif_t *gif, uint8_t flags, bytes_t *table) {
    if ((flags & HAS_TABLE) == 0) {
        return true;
    }
    table->size = (size_t)6 << (flags & 7);
    table->data = take(gif, table->size);
    return table->data != NULL;
}

static bool skip_sub_blocks(gif_t *gif) {
    const uint8_t *size = take(gif, 1);
    while (size != NULL && *size != 0) {
        size = take(gif, *size) != NULL ? take(gif, 1) : NULL;
    }
    return size != NULL;
}

static bool scan_extension(gif_t *gif) {
    const uint8_t *label = take(gif, 1);
    if (label == NULL || !skip_sub_blocks(gif)) {
        return false;
    }
    const bytes_t first = {label + 2, label[1]};
    if (*label == GRAPHICS_EXT_FUNC_CODE && first.size < CONTROL_BYTES) {
        reading_pass_over(
            gif->reading,
            "the control block of frame %zu is too short, so it has no delay or transparency",
            gif->frame_count + 1);
    } else if (*label == GRAPHICS_EXT_FUNC_CODE) {
        const uint32_t disposal = first.data[0] >> 2 & 7;
        gif->coming.patch.disposal = disposal == DISPOSE_BACKGROUND ? DISPOSAL_CLEAR
                                     : disposal == DISPOSE_PREVIOUS ? DISPOSAL_RESTORE
                                                                    : DISPOSAL_KEEP;
        gif->coming.delay = load_le16(first.data + 1) * 10U;
        gif->coming.transparent = (first.data[0] & 1) != 0 ? first.data[3] : NO_INDEX;
    }
    gif->loops |= *label == APPLICATION_EXT_FUNC_CODE && bytes_hold(first, 0, "NETSCAPE");
    return true;
}

static bool scan_frame(gif_t *gif) {
    gif_frame_t frame = gif->coming;
    gif->coming = (gif_frame_t){.transparent = NO_INDEX};
    frame.offset = gif->at;
    frame.table = gif->table;
    const uint8_t *descriptor = take(gif, DESCRIPTOR_BYTES);
    if (descriptor == NULL || !take_table(gif, descriptor[8], &frame.table) ||
        take(gif, 1) == NULL || !skip_sub_blocks(gif)) {
        return false;
    }
    frame.patch =
        (patch_t){load_le16(descriptor), load_le16(descriptor + 2), load_le16(descriptor + 4),
                  load_le16(descriptor + 6), frame.patch.disposal};
    frame.interlaced = (descriptor[8] & IS_INTERLACED) != 0;
    if (frame.patch.width == 0 || frame.patch.height == 0) {
        frame.patch = (patch_t){0}; /* a pause */
    }
    const size_t number = gif->frame_count++;
    if (number < PICTURE_MOST_FRAMES) {
        *LIST_PUSH(gif->reading->scratch, &gif->frames) = frame;
    }
    if (frame.table.size == 0) {
        return reading_damaged(gif->reading, "frame %zu has no palette", number + 1);
    }
    const uint32_t right = frame.patch.x + frame.patch.width,
                   bottom = frame.patch.y + frame.patch.height;
    gif->width = right > gif->width ? right : gif->width;
    gif->height = bottom > gif->height ? bottom : gif->height;
    gif->has_pixels |= right != 0;
    return true;
}

/* Whether anything in the rest of the file could begin a frame. */
static bool has_frames_after(const gif_t *gif) {
    const bytes_t file = gif->reading->file;
    return memchr(file.data + gif->at, BLOCK_FRAME, file.size - gif->at) != NULL;
}

static bool scan_blocks(gif_t *gif) {
    bool may_end = false;
    while (!may_end || gif->at != gif->reading->file.size) {
        const uint8_t *block = take(gif, 1);
        if (block == NULL) {
            return false;
        }
        if (*block == BLOCK_TRAILER) {
            gif->has_trailer = true;
            return true;
        }
        if (*block == BLOCK_FRAME) {
            if (!scan_frame(gif)) {
                return false;
            }
            may_end = true;
        } else if (*block == BLOCK_EXTENSION) {
            if (!scan_extension(gif)) {
                return false;
            }
            may_end = may_end && block[1] != GRAPHICS_EXT_FUNC_CODE;
        } else if (*block != 0 && may_end && !has_frames_after(gif)) {
            reading_pass_over(gif->reading, "the bytes from %zu on are no block, and are left out",
                              gif->at - 1);
            return true;
        } else if (*block != 0) { /* some writers leave a spare terminator */
            return reading_damaged(gif->reading, "there is no block at byte %zu", gif->at - 1);
        }
    }
    return true;
}

static bool scan(gif_t *gif) {
    const uint8_t *screen = take(gif, SCREEN_BYTES);
    if (screen == NULL) {
        return false;
    }
    gif->width = gif->screen_width = load_le16(screen + 6);
    gif->height = gif->screen_height = load_le16(screen + 8);
    return take_table(gif, screen[10], &gif->table) && scan_blocks(gif);
}

static rgba_t table_colour(bytes_t table, size_t index) {
    const uint8_t *rgb = table.data + 3 * index;
    return (rgba_t){rgb[0], rgb[1], rgb[2], 255};
}

static void add_palette_if_shared(const gif_t *gif) {
    const bytes_t table = gif->frames.items[0].table;
    for (size_t i = 1; i < gif->frames.count; i++) {
        const bytes_t other = gif->frames.items[i].table;
        if (other.size != table.size || memcmp(other.data, table.data, table.size) != 0) {
            return;
        }
    }
    reading_add_palette(gif->reading, (uint32_t)(table.size / 3));
    for (size_t i = 0; i < table.size / 3; i++) {
        gif->reading->picture->palette[i] = table_colour(table, i);
    }
}

/* Interlaced rows come in four passes: every eighth from 0, from 4, every fourth, every second. */
static uint32_t interlaced_row(uint32_t stored, uint32_t height) {
    static const uint32_t starts[] = {0, 4, 2}, steps[] = {8, 8, 4};
    for (size_t pass = 0; pass < COUNT_OF(starts); pass++) {
        const uint32_t count = (height + steps[pass] - 1 - starts[pass]) / steps[pass];
        if (stored < count) {
            return starts[pass] + stored * steps[pass];
        }
        stored -= count;
    }
    return 1 + stored * 2;
}

static bool draw_row(const gif_t *gif, const uint8_t *row, uint32_t y, gif_fault_t *fault) {
    const picture_t *picture = gif->reading->picture;
    const gif_frame_t frame = gif->frames.items[fault->frame];
    const size_t start = (size_t)y * gif->width + frame.patch.x;
    rgba_t *pixels = picture->frames[fault->frame].pixels + start;
    uint8_t *indices = animation_indices(picture, fault->frame);
    for (uint32_t x = 0; x < frame.patch.width; x++) {
        if (row[x] == frame.transparent) {
            continue;
        }
        if ((size_t)3 * row[x] >= frame.table.size) {
            *fault = (gif_fault_t){0, fault->frame, frame.patch.x + x, y, row[x]};
            return false;
        }
        pixels[x] = table_colour(frame.table, row[x]);
        if (indices != NULL) {
            indices[start + x] = row[x];
        }
    }
    return true;
}

static bool draw_frames(gif_t *gif, GifFileType *library, uint8_t *row, gif_fault_t *fault) {
    const picture_t *picture = gif->reading->picture;
    backdrop_t backdrop = {0};
    for (fault->frame = 0; fault->frame < gif->frames.count; fault->frame++) {
        const gif_frame_t *frame = &gif->frames.items[fault->frame];
        const patch_t *patch = &frame->patch;
        picture->delays[fault->frame] = gif->frames.count > 1 ? frame->delay : 0;
        animation_begin_frame(picture, fault->frame, patch, &backdrop);
        gif->at = frame->offset;
        const bool begun = patch->height != 0 && DGifGetImageDesc(library) == GIF_OK;
        for (uint32_t stored = 0; stored < patch->height; stored++) {
            if (!begun || DGifGetLine(library, row, (int)patch->width) != GIF_OK) {
                fault->library_error =
                    library->Error != 0 ? library->Error : D_GIF_ERR_IMAGE_DEFECT;
                return false;
            }
            const uint32_t y = frame->interlaced ? interlaced_row(stored, patch->height) : stored;
            if (!draw_row(gif, row, patch->y + y, fault)) {
                return false;
            }
        }
    }
    return true;
}

static int supply(GifFileType *library, GifByteType *out, int wanted) {
    gif_t *gif = library->UserData;
    const size_t left = gif->reading->file.size - gif->at;
    const size_t size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, gif->reading->file.data + gif->at, size);
    gif->at += size;
    return (int)size;
}

static bool unpack(gif_t *gif) {
    const reading_t *reading = gif->reading;
    uint8_t *row = ARENA_NEW(reading->scratch, uint8_t, gif->width);
    gif->at = 0;
    /* The header has been checked, so only memory can be lacking. */
    GifFileType *library = DGifOpen(gif, supply, NULL);
    if (library == NULL) {
        arena_exhausted(reading->scratch);
    }
    gif_fault_t fault = {0};
    const bool drawn = draw_frames(gif, library, row, &fault);
    DGifCloseFile(library, NULL);
    if (drawn) {
        return true;
    }
    if (fault.library_error == D_GIF_ERR_NOT_ENOUGH_MEM) {
        arena_exhausted(reading->scratch);
    }
    if (fault.library_error != 0) {
        return reading_damaged(reading, "the pixels of frame %zu do not unpack", fault.frame + 1);
    }
    return reading_bad_index(reading, fault.frame, fault.x, fault.y, fault.index,
                             (uint32_t)(gif->frames.items[fault.frame].table.size / 3));
}

static bool read_gif(const reading_t *reading) {
    gif_t gif = {.reading = reading, .coming = {.transparent = NO_INDEX}};
    if (!scan(&gif)) {
        return false;
    }
    if (!gif.has_pixels) {
        return reading_damaged(reading, "it has no frames with pixels");
    }
    if (!reading_begin(reading, gif.width, gif.height, gif.frame_count)) {
        return false;
    }
    if (gif.width != gif.screen_width || gif.height != gif.screen_height) {
        reading_pass_over(reading,
                          "a frame reaches outside the %" PRIu32 "x%" PRIu32
                          " screen, so the picture is taken as %" PRIu32 "x%" PRIu32,
                          gif.screen_width, gif.screen_height, gif.width, gif.height);
    }
    add_palette_if_shared(&gif);
    if (!unpack(&gif)) {
        return false;
    }
    animation_settle_indices(reading->picture, gif.frames.items[0].transparent);
    if (!gif.has_trailer && (gif.loops || gif.frame_count > 1)) {
        job_warning(reading->job, WARNING_GIF_TRAILER, IN_FILE(reading->picture->path),
                    "the animation stops after frame %zu with no trailer, so later frames may be "
                    "missing; if none is, pass -Wno-gif-trailer",
                    gif.frame_count);
    }
    return true;
}

const picture_reader_t gif_reader = {"GIF", {".gif"}, recognises, read_gif};
