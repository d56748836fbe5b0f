/* PNG, still or animated: its chunks, and how its frames are composed.
 *
 * stb_image checks no CRC, hides indices and knows nothing of animation, so this reads the format
 * itself.
 */
#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

#include "base/text.h"
#include "image/readers/animation.h"
#include "image/readers/png_pixels.h"

enum {
    ANIMATION_CONTROL_BYTES = 8,
    FRAME_CONTROL_BYTES = 26
};

typedef struct png_frame {
    patch_t patch;
    bool blends;
    uint32_t delay;
    png_span_t span;
} png_frame_t;

typedef struct png {
    const reading_t *reading;
    uint32_t width, height;
    png_encoding_t encoding;
    bytes_t colours, alphas;
    png_span_t still; /* the IDATs; in an animation they may be a frame, or a stand-in for it */
    bool is_animated, has_stray_chunks;
    uint32_t promised_frames;
    uint32_t sequence;
    LIST(png_frame_t) frames;
} png_t;

static bool recognises(bytes_t file) {
    const size_t size = file.size < PNG_SIGNATURE_BYTES ? file.size : PNG_SIGNATURE_BYTES;
    return size != 0 && memcmp(file.data, PNG_SIGNATURE, size) == 0;
}

static bool is_letter(uint8_t byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static bool holds_chunk(bytes_t file, size_t offset) {
    return file.size >= offset + PNG_CHUNK_OVERHEAD &&
           load_be32(file.data + offset) <= file.size - offset - PNG_CHUNK_OVERHEAD;
}

/* An APNG says so before its first pixels, and has frames. In any other PNG the chunks of an
 * animation mean nothing: optimisers leave some of them behind. */
static bool is_animated(bytes_t file) {
    bool announced = false;
    for (size_t offset = PNG_SIGNATURE_BYTES; holds_chunk(file, offset);) {
        const png_chunk_t chunk = png_chunk_at(file.data + offset);
        if (png_chunk_is(&chunk, "IEND") || (!announced && png_chunk_is(&chunk, "IDAT"))) {
            break;
        }
        if (announced && (png_chunk_is(&chunk, "fcTL") || png_chunk_is(&chunk, "fdAT"))) {
            return true;
        }
        announced |= png_chunk_is(&chunk, "acTL") && chunk.contents.size >= 4 &&
                     load_be32(chunk.contents.data) != 0;
        offset = (size_t)(chunk.next - file.data);
    }
    return false;
}

static bool is_of_animation(const png_chunk_t *chunk) {
    return png_chunk_is(chunk, "acTL") || png_chunk_is(chunk, "fcTL") ||
           png_chunk_is(chunk, "fdAT");
}

static bool has_crc_as(const png_chunk_t *chunk, const void *name) {
    return libdeflate_crc32(libdeflate_crc32(0, name, 4), chunk->contents.data,
                            chunk->contents.size) == load_be32(chunk->next - 4);
}

/* Whether a chunk that fails its CRC could have changed a pixel. The damage may be in its name. */
static bool bears_on_pixels(const png_t *png, const png_chunk_t *chunk) {
    static const char *const needed[] = {"tRNS", "acTL", "fcTL", "fdAT", "IDAT"};
    if (png_chunk_is(chunk, "IEND") && chunk->contents.size == 0) {
        return false;
    }
    if (png_chunk_is(chunk, "PLTE") && png->width != 0) {
        return png->encoding.type == PNG_INDEXED;
    }
    bool is_needed = chunk->name[0] <= 'Z';
    for (size_t i = 0; i < COUNT_OF(needed) && !is_needed; i++) {
        is_needed = png_chunk_is(chunk, needed[i]) || has_crc_as(chunk, needed[i]);
    }
    return is_needed;
}

static bool check_chunk(const png_t *png, size_t offset) {
    const reading_t *reading = png->reading;
    if (!holds_chunk(reading->file, offset)) {
        return reading_cut_short(reading);
    }
    const png_chunk_t chunk = png_chunk_at(reading->file.data + offset);
    for (size_t i = 0; i < 4; i++) {
        if (!is_letter(chunk.name[i])) {
            return reading_damaged(reading, "there is no chunk at byte %zu", offset);
        }
    }
    if (has_crc_as(&chunk, chunk.name)) {
        return true;
    }
    const char *name = (const char *)chunk.name;
    if (bears_on_pixels(png, &chunk)) {
        return reading_altered(reading, text_format(reading->scratch,
                                                    "the %.4s chunk at byte %zu fails its CRC",
                                                    name, offset));
    }
    reading_pass_over(reading,
                      "the %.4s chunk at byte %zu fails its CRC, but no pixel depends on it", name,
                      offset);
    return true;
}

static bool read_header(png_t *png, const png_chunk_t *chunk) {
    /* Each depth is a power of two, so the ones that a type allows make a mask. */
    static const struct {
        uint8_t channels, depths;
    } types[] = {[PNG_GREY] = {1, 1 | 2 | 4 | 8 | 16},
                 [PNG_RGB] = {3, 8 | 16},
                 [PNG_INDEXED] = {1, 1 | 2 | 4 | 8},
                 [PNG_GREY_ALPHA] = {2, 8 | 16},
                 [PNG_RGBA] = {4, 8 | 16}};
    if (png_chunk_is(chunk, "CgBI")) {
        return reading_unsupported(png->reading, "been converted for iOS (CgBI)");
    }
    if (!png_chunk_is(chunk, "IHDR") || chunk->contents.size != PNG_HEADER_BYTES) {
        return reading_damaged(png->reading, "it does not begin with a header");
    }
    const uint8_t *header = chunk->contents.data;
    const uint8_t depth = header[8], type = header[9];
    if (type >= COUNT_OF(types) || (types[type].depths & depth) == 0 ||
        (depth & (depth - 1)) != 0) {
        return reading_damaged(png->reading, "there is no colour type %d of %d bits", type, depth);
    }
    if (header[10] != 0 || header[11] != 0 || header[12] > 1) {
        return reading_damaged(png->reading, "its header names an unknown method");
    }
    png->width = load_be32(header);
    png->height = load_be32(header + 4);
    png->encoding = (png_encoding_t){type, depth, types[type].channels, .interlaced = header[12]};
    return reading_check_limits(png->reading, png->width, png->height, 1);
}

static bool read_transparency(png_t *png, bytes_t contents) {
    png_encoding_t *encoding = &png->encoding;
    png->alphas = contents;
    if (encoding->type != PNG_GREY && encoding->type != PNG_RGB) {
        return true;
    }
    if (contents.size != (size_t)2 * encoding->channels) {
        reading_pass_over(png->reading,
                          "the tRNS chunk does not hold one colour, so no pixel is transparent");
        return true;
    }
    encoding->has_key = true;
    for (size_t c = 0; c < 3; c++) {
        const uint16_t sample = load_be16(contents.data + (encoding->type == PNG_RGB ? 2 * c : 0));
        encoding->key[c] = (uint16_t)(sample & ((1U << encoding->depth) - 1));
    }
    return true;
}

static bool read_animation_control(png_t *png, bytes_t contents) {
    if (contents.size != ANIMATION_CONTROL_BYTES || png->promised_frames != 0) {
        return reading_damaged(png->reading, "its acTL chunk is malformed or repeated");
    }
    png->promised_frames = load_be32(contents.data);
    return reading_check_limits(png->reading, png->width, png->height, png->promised_frames);
}

static bool check_sequence(png_t *png, bytes_t contents) {
    return (contents.size >= 4 && load_be32(contents.data) == png->sequence++) ||
           reading_damaged(png->reading, "part of its animation is missing or out of order");
}

static bool read_frame_control(png_t *png, const png_chunk_t *chunk) {
    const uint8_t *control = chunk->contents.data;
    if (chunk->contents.size != FRAME_CONTROL_BYTES || control[24] > DISPOSAL_RESTORE ||
        control[25] > 1) {
        return reading_damaged(png->reading, "an fcTL chunk is malformed");
    }
    if (png->frames.count == png->promised_frames) {
        return reading_damaged(png->reading, "it has more frames than it says");
    }
    const uint32_t ticks = load_be16(control + 20);
    const uint32_t rate = load_be16(control + 22) != 0 ? load_be16(control + 22) : 100;
    const png_frame_t frame = {
        .patch = {load_be32(control + 12), load_be32(control + 16), load_be32(control + 4),
                  load_be32(control + 8), control[24]},
        .blends = control[25],
        .delay = (ticks * 1000 + rate / 2) / rate,
        .span = {chunk->next, chunk->next},
    };
    *LIST_PUSH(png->reading->scratch, &png->frames) = frame;
    return animation_check_patch(png->reading, png->frames.count - 1, &frame.patch, png->width,
                                 png->height);
}

static void extend_last_frame(png_t *png, const png_chunk_t *chunk) {
    if (png->frames.count != 0) {
        png->frames.items[png->frames.count - 1].span.end = chunk->next;
    }
}

static bool read_chunk(png_t *png, const png_chunk_t *chunk) {
    if (!png->is_animated && is_of_animation(chunk)) {
        png->has_stray_chunks = true;
    } else if (png_chunk_is(chunk, "IDAT")) {
        png->still.start = png->still.start != NULL ? png->still.start : chunk->name - 4;
        png->still.end = chunk->next;
        extend_last_frame(png, chunk);
    } else if (png_chunk_is(chunk, "fdAT")) {
        extend_last_frame(png, chunk);
        return check_sequence(png, chunk->contents);
    } else if (png_chunk_is(chunk, "fcTL")) {
        return check_sequence(png, chunk->contents) && read_frame_control(png, chunk);
    } else if (png_chunk_is(chunk, "acTL")) {
        return read_animation_control(png, chunk->contents);
    } else if (png_chunk_is(chunk, "PLTE")) {
        png->colours = chunk->contents;
    } else if (png_chunk_is(chunk, "tRNS")) {
        return read_transparency(png, chunk->contents);
    } else if (chunk->name[0] <= 'Z') { /* a capital marks a chunk that cannot be ignored */
        return reading_unsupported(png->reading, "an unexpected %.4s chunk",
                                   (const char *)chunk->name);
    }
    return true;
}

static bool read_chunks(png_t *png) {
    const bytes_t file = png->reading->file;
    for (size_t offset = PNG_SIGNATURE_BYTES; check_chunk(png, offset);) {
        const png_chunk_t chunk = png_chunk_at(file.data + offset);
        const bool is_first = offset == PNG_SIGNATURE_BYTES;
        if (!is_first && png_chunk_is(&chunk, "IEND")) {
            return true;
        }
        if (!(is_first ? read_header(png, &chunk) : read_chunk(png, &chunk))) {
            break;
        }
        offset = (size_t)(chunk.next - file.data);
    }
    return false;
}

static bool check_complete(const png_t *png) {
    const size_t size = png->colours.size;
    if (png->still.start == NULL) {
        return reading_damaged(png->reading, "it has no pixels");
    }
    if (png->encoding.type == PNG_INDEXED &&
        (size == 0 || size % 3 != 0 || size / 3 > PICTURE_MOST_COLOURS)) {
        return reading_damaged(png->reading, "its palette is missing or malformed");
    }
    if (png->frames.count != png->promised_frames) {
        return reading_damaged(png->reading, "it has %zu of its %" PRIu32 " frames",
                               png->frames.count, png->promised_frames);
    }
    return true;
}

/* Returns the picture's indices, or NULL if it is not of that type. */
static uint8_t *add_palette(const png_t *png) {
    if (png->encoding.type != PNG_INDEXED) {
        return NULL;
    }
    const size_t count = png->colours.size / 3;
    uint8_t *indices = reading_add_palette(png->reading, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = png->colours.data + 3 * i;
        const uint8_t alpha = i < png->alphas.size ? png->alphas.data[i] : 255;
        png->reading->picture->palette[i] = (rgba_t){rgb[0], rgb[1], rgb[2], alpha};
    }
    return indices;
}

static bool read_still(const png_t *png) {
    const reading_t *reading = png->reading;
    picture_t *picture = reading->picture;
    png_target_t target = {png->width, png->height, picture->frames->pixels,
                           .indices = add_palette(png), .has_spare = true};
    if (png->encoding.depth == 16 && (reading->flags & PICTURE_WIDE_LEVELS) != 0) {
        target.wide = ARENA_NEW(&reading->job->arena, uint16_t, image_area(picture->frames));
        picture->wide_levels = target.wide;
    }
    return png_read_pixels(reading, &png->encoding, png->still, &target) &&
           (target.indices == NULL || reading_apply_palette(reading));
}

static rgba_t blend(rgba_t over, rgba_t under) {
    const uint32_t top = over.a * 255U, bottom = under.a * (255U - over.a), sum = top + bottom;
    return (rgba_t){(uint8_t)((over.r * top + under.r * bottom + sum / 2) / sum),
                    (uint8_t)((over.g * top + under.g * bottom + sum / 2) / sum),
                    (uint8_t)((over.b * top + under.b * bottom + sum / 2) / sum),
                    (uint8_t)((sum + 127) / 255)};
}

/* Gives an indexed patch its pixels. */
static bool colour_patch(const png_t *png, size_t number, const png_target_t *source) {
    const picture_t *picture = png->reading->picture;
    const patch_t *patch = &png->frames.items[number].patch;
    for (uint32_t at = 0; source->indices != NULL && at < patch->width * patch->height; at++) {
        const uint8_t index = source->indices[at];
        if (index >= picture->palette_count) {
            return reading_bad_index(png->reading, number, patch->x + at % patch->width,
                                     patch->y + at / patch->width, index, picture->palette_count);
        }
        source->pixels[at] = picture->palette[index];
    }
    return true;
}

static void draw_patch(const png_t *png, size_t number, const png_target_t *source) {
    const picture_t *picture = png->reading->picture;
    const png_frame_t *frame = &png->frames.items[number];
    rgba_t *pixels = picture->frames[number].pixels;
    size_t from = 0;
    for (uint32_t y = frame->patch.y; y < frame->patch.y + source->height; y++) {
        for (uint32_t x = frame->patch.x; x < frame->patch.x + source->width; x++, from++) {
            const rgba_t colour = source->pixels[from];
            if (frame->blends && colour.a == 0) {
                continue;
            }
            const size_t to = (size_t)y * png->width + x;
            pixels[to] = frame->blends && colour.a != 255 ? blend(colour, pixels[to]) : colour;
            if (source->indices != NULL) {
                picture->indices[number * image_area(picture->frames) + to] = source->indices[from];
            }
        }
    }
}

static bool read_animation(const png_t *png) {
    const reading_t *reading = png->reading;
    picture_t *picture = reading->picture;
    const size_t area = image_area(picture->frames);
    png_target_t source = {.pixels = ARENA_NEW(reading->scratch, rgba_t, area)};
    if (add_palette(png) != NULL) {
        source.indices = ARENA_NEW(reading->scratch, uint8_t, area);
    }
    backdrop_t backdrop = {0};
    for (size_t number = 0; number < png->frames.count; number++) {
        const png_frame_t *frame = &png->frames.items[number];
        source.width = frame->patch.width;
        source.height = frame->patch.height;
        picture->delays[number] = png->frames.count > 1 ? frame->delay : 0;
        animation_begin_frame(picture, number, &frame->patch, &backdrop);
        if (!png_read_pixels(reading, &png->encoding, frame->span, &source) ||
            !colour_patch(png, number, &source)) {
            return false;
        }
        draw_patch(png, number, &source);
    }
    animation_settle_indices(picture, NO_INDEX);
    return true;
}

static bool read_png(const reading_t *reading) {
    png_t png = {.reading = reading, .is_animated = is_animated(reading->file)};
    if (!read_chunks(&png) || !check_complete(&png)) {
        return false;
    }
    if (png.is_animated) {
        return reading_begin(reading, png.width, png.height, png.frames.count) &&
               read_animation(&png);
    }
    if (png.has_stray_chunks) {
        reading_pass_over(reading, "there are chunks of an animation, but no acTL before the "
                                   "pixels with frames to follow, so it is one still picture");
    }
    return reading_begin_still(reading, png.width, png.height, png_spare_bytes(png.height)) &&
           read_still(&png);
}

const picture_reader_t png_reader = {"PNG", {".png", ".apng"}, recognises, read_png};
