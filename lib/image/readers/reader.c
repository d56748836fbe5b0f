#include "image/readers/reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

bool bytes_hold(bytes_t file, size_t offset, const char *text) {
    const size_t length = strlen(text);
    return offset <= file.size && length <= file.size - offset &&
           memcmp(file.data + offset, text, length) == 0;
}

bool reading_check_limits(const reading_t *reading, uint32_t width, uint32_t height,
                          size_t frame_count) {
    job_t *job = reading->job;
    const place_t place = IN_FILE(reading->picture->path);
    const char *size = text_format(reading->scratch, "%" PRIu32 "x%" PRIu32, width, height);
    if (width == 0 || height == 0) {
        return reading_damaged(reading, "its size is %s", size);
    }
    if (width > PICTURE_MOST_SIDE || height > PICTURE_MOST_SIDE) {
        return job_error(
            job, place, "the picture is %s, and the limit is %d a side; scale it down or cut it up",
            size, PICTURE_MOST_SIDE);
    }
    if (frame_count > PICTURE_MOST_FRAMES) {
        return job_error(
            job, place,
            "the animation has %zu frames, and the limit is %d; split it into several files",
            frame_count, PICTURE_MOST_FRAMES);
    }
    const uint64_t pixels = (uint64_t)width * height * frame_count;
    if (pixels > PICTURE_MOST_PIXELS) {
        const char *frames =
            frame_count > 1 ? text_format(reading->scratch, "%zu frames of ", frame_count) : "";
        return job_error(job, place,
                         "the picture is %s%s, which is %" PRIu64
                         " pixels, and the limit is %d; scale it down or %s",
                         frames, size, pixels, PICTURE_MOST_PIXELS,
                         frame_count > 1 ? "split its frames among several files" : "cut it up");
    }
    return true;
}

static bool begin(const reading_t *reading, uint32_t width, uint32_t height, size_t frame_count,
                  size_t spare) {
    if (!reading_check_limits(reading, width, height, frame_count)) {
        return false;
    }
    arena_t *arena = &reading->job->arena;
    picture_t *picture = reading->picture;
    picture->width = width;
    picture->height = height;
    picture->frame_count = (uint32_t)frame_count;
    if (reading->gate.admits != NULL && !reading->gate.admits(reading->gate.context, picture)) {
        return false;
    }
    if ((reading->flags & PICTURE_SIZE_ONLY) != 0) {
        return false;
    }
    picture->delays = ARENA_NEW(arena, uint32_t, frame_count);
    picture->frames = ARENA_NEW(arena, image_t, frame_count);
    for (size_t frame = 0; frame < frame_count; frame++) {
        picture->frames[frame] = (image_t){
            width, height, arena_alloc(arena, (size_t)width * height * sizeof(rgba_t) + spare, 1)};
    }
    return true;
}

bool reading_begin(const reading_t *reading, uint32_t width, uint32_t height, size_t frame_count) {
    return begin(reading, width, height, frame_count, 0);
}

bool reading_begin_still(const reading_t *reading, uint32_t width, uint32_t height, size_t spare) {
    return begin(reading, width, height, 1, spare);
}

/* From the end, giving memory back on the way, so that a large picture never exists twice. */
void reading_take_pixels(void *pixels, const image_t *image) {
    const size_t piece = (size_t)1 << 20;
    size_t left = image_area(image) * sizeof(rgba_t);
    while (left > piece) {
        left -= piece;
        memcpy((uint8_t *)image->pixels + left, (uint8_t *)pixels + left, piece);
        void *smaller = realloc(pixels, left);
        pixels = smaller != NULL ? smaller : pixels;
    }
    memcpy(image->pixels, pixels, left);
    free(pixels);
}

uint8_t *reading_add_palette(const reading_t *reading, uint32_t colour_count) {
    arena_t *arena = &reading->job->arena;
    picture_t *picture = reading->picture;
    uint8_t *indices =
        ARENA_NEW(arena, uint8_t, image_area(picture->frames) * picture->frame_count);
    picture->indices = indices;
    picture->palette = ARENA_NEW(arena, rgba_t, PICTURE_MOST_COLOURS);
    picture->palette_count = colour_count;
    return indices;
}

bool reading_apply_palette(const reading_t *reading) {
    const picture_t *picture = reading->picture;
    const size_t area = image_area(picture->frames);
    const rgba_t *palette = picture->palette;
    const uint32_t count = picture->palette_count;
    for (size_t frame = 0; frame < picture->frame_count; frame++) {
        const uint8_t *indices = picture->indices + frame * area;
        rgba_t *pixels = picture->frames[frame].pixels;
        for (size_t at = 0; at < area; at++) {
            if (indices[at] >= count) {
                return reading_bad_index(reading, frame, (uint32_t)(at % picture->width),
                                         (uint32_t)(at / picture->width), indices[at], count);
            }
            pixels[at] = palette[indices[at]];
        }
    }
    return true;
}

void reading_pass_over(const reading_t *reading, const char *format, ...) {
    if ((reading->flags & PICTURE_SIZE_ONLY) != 0) {
        return;
    }
    const arena_mark_t mark = arena_mark(reading->scratch);
    buffer_t flaw = {.arena = reading->scratch};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&flaw, format, arguments);
    va_end(arguments);
    job_warning(reading->job, WARNING_PICTURE_FLAW, IN_FILE(reading->picture->path),
                "in this %s, %s", reading->picture->kind, buffer_text(&flaw));
    arena_release(reading->scratch, mark);
}

bool reading_altered(const reading_t *reading, const char *cause) {
    return job_error(
        reading->job, IN_FILE(reading->picture->path),
        "this %s is damaged: %s; it changed after it was saved, so restore it from a good copy",
        reading->picture->kind, cause);
}

bool reading_cut_short(const reading_t *reading) {
    return job_error(reading->job, IN_FILE(reading->picture->path),
                     "this %s is truncated: it ends after %zu bytes; a save or a download was cut "
                     "short, so get the whole file",
                     reading->picture->kind, reading->file.size);
}

bool reading_damaged(const reading_t *reading, const char *format, ...) {
    buffer_t cause = {.arena = reading->scratch};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&cause, format, arguments);
    va_end(arguments);
    return job_error(reading->job, IN_FILE(reading->picture->path),
                     "this %s is damaged: %s; restore it from a good copy, or if another program "
                     "opens it, save it from there as PNG",
                     reading->picture->kind, buffer_text(&cause));
}

bool reading_unsupported(const reading_t *reading, const char *format, ...) {
    buffer_t feature = {.arena = reading->scratch};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&feature, format, arguments);
    va_end(arguments);
    return job_error(reading->job, IN_FILE(reading->picture->path),
                     "this %s has %s, which Kiln does not read; open it in a paint program, and "
                     "export it as PNG",
                     reading->picture->kind, buffer_text(&feature));
}

bool reading_bad_index(const reading_t *reading, size_t frame, uint32_t x, uint32_t y,
                       uint32_t index, uint32_t colour_count) {
    const picture_t *picture = reading->picture;
    const char *which =
        picture->frame_count > 1 ? text_format(reading->scratch, "frame %zu, ", frame + 1) : "";
    const char *pixel = text_format(reading->scratch, "%spixel %" PRIu32 ",%" PRIu32, which, x, y);
    return job_error(reading->job, (place_t){.file = picture->path, .detail = pixel},
                     "index %" PRIu32 " is past the palette, which has %" PRIu32
                     " colours; paint that pixel with one of them, or save the picture as RGB",
                     index, colour_count);
}
