#include "image/readers/reader.h"

#include <inttypes.h>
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
        return job_error(job, place,
                         "the animation has %zu frames, and the limit is %d; split it up",
                         frame_count, PICTURE_MOST_FRAMES);
    }
    const uint64_t pixels = (uint64_t)width * height * frame_count;
    if (pixels > PICTURE_MOST_PIXELS) {
        const char *frames =
            frame_count > 1 ? text_format(reading->scratch, "%zu frames of ", frame_count) : "";
        return job_error(job, place,
                         "the picture is %s%s, which is %" PRIu64
                         " pixels, and the limit is %d; scale it down or cut it up",
                         frames, size, pixels, PICTURE_MOST_PIXELS);
    }
    return true;
}

bool reading_begin(const reading_t *reading, uint32_t width, uint32_t height, size_t frame_count) {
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
    picture->delays = ARENA_NEW(arena, uint32_t, frame_count);
    picture->frames = ARENA_NEW(arena, image_t, frame_count);
    for (size_t frame = 0; frame < frame_count; frame++) {
        picture->frames[frame] = image_new(arena, width, height);
    }
    return true;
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

bool reading_cut_short(const reading_t *reading) {
    return job_error(reading->job, IN_FILE(reading->picture->path),
                     "this %s is truncated: it ends after %zu bytes; copy or export it again",
                     reading->picture->kind, reading->file.size);
}

bool reading_damaged(const reading_t *reading, const char *format, ...) {
    buffer_t cause = {.arena = reading->scratch};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&cause, format, arguments);
    va_end(arguments);
    return job_error(reading->job, IN_FILE(reading->picture->path),
                     "this %s is damaged: %s; copy or export it again", reading->picture->kind,
                     buffer_text(&cause));
}

bool reading_unsupported(const reading_t *reading, const char *format, ...) {
    buffer_t feature = {.arena = reading->scratch};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&feature, format, arguments);
    va_end(arguments);
    return job_error(reading->job, IN_FILE(reading->picture->path),
                     "this %s has %s, which Kiln does not read; export it as a plain PNG",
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
                     " colours; export the %s again",
                     index, colour_count, picture->kind);
}
