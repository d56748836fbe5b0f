#include "texture/containers/dca.h"
#include "texture/containers/fields.h"
#include "texture/containers/sprite.h"

typedef struct reader {
    job_t *job;
    place_t place;
    bytes_t file;
} reader_t;

static bool cut_short(const reader_t *reader, const char *part) {
    return job_error(reader->job, reader->place,
                     "the file ends, at %zu bytes, before its %s does; build it again from its "
                     "source",
                     reader->file.size, part);
}

/* `size` is a width and a height, as both the header and a slot begin. */
static bool read_surface(const reader_t *reader, const uint8_t *size, uint32_t code, size_t offset,
                         kiln_surface *surface) {
    const texel_format_t *format = format_with_code(KILN_PLATFORM_N64, code);
    const uint32_t width = load_be16(size + SPRITE_SLOT_WIDTH);
    const uint32_t height = load_be16(size + SPRITE_SLOT_HEIGHT);
    if (format == NULL || width == 0 || height == 0) {
        return job_error(reader->job, reader->place,
                         "it has a %ux%u picture of format %u, which Kiln cannot show", width,
                         height, code);
    }
    if (!file_holds(reader->file, offset, stored_bytes(format->id, width, height))) {
        return cut_short(reader, "picture");
    }
    *surface = (kiln_surface){.format = format->id,
                              .width = width,
                              .height = height,
                              .row_bytes = format_row_bytes(format->id, width),
                              .texels = reader->file.data + offset};
    return true;
}

static bool read_slots(const reader_t *reader, const uint8_t *extension, sprite_file_t *sprite) {
    const bool has_detail = (load_be16(extension + SPRITE_EXT_FLAGS) & SPRITE_HAS_DETAIL) != 0;
    for (size_t i = 0; i < SPRITE_SLOTS; i++) {
        const uint8_t *slot = extension + SPRITE_EXT_LEVELS + i * SPRITE_SLOT_BYTES;
        const uint32_t texels = load_be32(slot + SPRITE_SLOT_TEXELS);
        if (load_be16(slot + SPRITE_SLOT_WIDTH) == 0) {
            continue;
        }
        kiln_surface *surface = has_detail && i == SPRITE_SLOTS - 1
                                    ? &sprite->detail
                                    : &sprite->levels[sprite->level_count++];
        if (!read_surface(reader, slot, texels >> 24, texels & SPRITE_MOST_OFFSET, surface)) {
            return false;
        }
    }
    return true;
}

static bool read_palette(const reader_t *reader, const uint8_t *extension, sprite_file_t *sprite) {
    const size_t offset = load_be32(extension + SPRITE_EXT_PALETTE);
    const uint32_t most = format_entries(format_of(sprite->levels[0].format));
    if (offset == 0 || most == 0) {
        return true;
    }
    /* Version 4 does not say how long its palette is, but it ends the file. */
    uint32_t least = 1;
    if (sprite->version != 4) {
        least = (uint8_t)(extension[SPRITE_EXT_PALETTE_COLOURS] - 1) + 1U;
    }
    if (!file_holds(reader->file, offset, (least < most ? least : most) * sizeof(uint16_t))) {
        return cut_short(reader, "palette");
    }
    const size_t stored = (reader->file.size - offset) / sizeof(uint16_t);
    for (uint32_t i = 0; i < sprite->level_count; i++) {
        sprite->levels[i].palette_format = KILN_N64_RGBA16;
        sprite->levels[i].palette_entries = stored < most ? (uint32_t)stored : most;
        sprite->levels[i].palette = reader->file.data + offset;
    }
    return true;
}

static bool is_larger_by(const kiln_surface *grey, const kiln_surface *colour, uint32_t across,
                         uint32_t down) {
    return (grey->format == KILN_N64_I4 || grey->format == KILN_N64_IA4) &&
           colour->format == KILN_N64_RGBA16 && grey->width == across * colour->width &&
           grey->height == down * colour->height;
}

/* By how many bits the main texture's axis is scaled past the detail texture's. */
static int32_t scale_gap(const uint8_t *extension, size_t axis) {
    const uint8_t *scale = extension + axis * SPRITE_AXIS_BYTES + SPRITE_AXIS_SCALE;
    return (int16_t)load_be16(scale + SPRITE_EXT_AXES) -
           (int16_t)load_be16(scale + SPRITE_EXT_DETAIL_AXES);
}

static bool read_planes(const reader_t *reader, const uint8_t *extension, sprite_file_t *sprite) {
    const uint16_t flags = load_be16(extension + SPRITE_EXT_FLAGS);
    const int32_t across = scale_gap(extension, 0), down = scale_gap(extension, 1);
    const float blend = load_be_float(extension + SPRITE_EXT_DETAIL_BLEND);
    sprite->sampler.filter = SAMPLER_THREE_POINT;
    for (size_t axis = 0; axis < 2 && (flags & SPRITE_HAS_AXES) != 0; axis++) {
        const uint8_t *fields = extension + SPRITE_EXT_AXES + axis * SPRITE_AXIS_BYTES;
        const wrap_t beyond = fields[SPRITE_AXIS_MIRROR] != 0 ? WRAP_MIRROR : WRAP_REPEAT;
        sprite->sampler.wrap[axis] =
            load_be_float(fields + SPRITE_AXIS_REPEATS) > 1 ? beyond : WRAP_CLAMP;
    }
    if ((flags & SPRITE_IS_SHQ) != 0) {
        sprite->planes = PLANES_SHQ;
        return (sprite->level_count == 2 &&
                is_larger_by(&sprite->levels[0], &sprite->levels[1], 2, 2)) ||
               job_error(reader->job, reader->place,
                         "it is marked as SHQ, but is not a grey plane and a colour one of half "
                         "its size; build it again from its source");
    }
    if (sprite->detail.texels != NULL && across + down == 3 && across * down == 2 && blend >= 0 &&
        blend <= 1 && is_larger_by(&sprite->detail, sprite->levels, 1U << across, 1U << down)) {
        sprite->planes = PLANES_IHQ;
        sprite->blend = (uint32_t)((1.0 - blend) * SPRITE_BLEND_STEPS);
    }
    return true;
}

static bool read_extension(const reader_t *reader, sprite_file_t *sprite) {
    const kiln_surface *first = sprite->levels;
    const size_t offset =
        round_up(SPRITE_HEADER_BYTES + (size_t)first->row_bytes * first->height, SPRITE_ALIGNMENT);
    if (!file_holds(reader->file, offset, SPRITE_EXT_BYTES)) {
        return cut_short(reader, "extended header");
    }
    const uint8_t *extension = reader->file.data + offset;
    sprite->version = load_be16(extension + SPRITE_EXT_VERSION);
    if (sprite->version != 4 && sprite->version != 6) {
        return job_error(reader->job, reader->place,
                         "it is a sprite of version %u, and Kiln reads 4 and 6", sprite->version);
    }
    sprite->fits_tmem = (load_be16(extension + SPRITE_EXT_FLAGS) & SPRITE_FITS_TMEM) != 0;
    return read_slots(reader, extension, sprite) && read_palette(reader, extension, sprite) &&
           read_planes(reader, extension, sprite);
}

bool sprite_read(job_t *job, const char *path, bytes_t file, sprite_file_t *sprite) {
    reader_t reader = {job, IN_FILE(path), file};
    *sprite = (sprite_file_t){.compressed = dca_recognised(file), .level_count = 1};
    if (sprite->compressed && !dca_decompress(job, path, file, &reader.file)) {
        return false;
    }
    if (reader.file.size < SPRITE_HEADER_BYTES) {
        return cut_short(&reader, "header");
    }
    const uint8_t *header = reader.file.data;
    const uint8_t flags = header[SPRITE_FORMAT];
    if ((flags & SPRITE_TEXELS_ELSEWHERE) != 0) {
        return job_error(job, reader.place,
                         "its texels do not follow its header, a layout that Kiln cannot show");
    }
    const uint32_t legacy_code =
        KILN_FORMAT_CODE(header[SPRITE_LEGACY_DEPTH] == 2 ? KILN_N64_RGBA16 : KILN_N64_RGBA32);
    sprite->across = header[SPRITE_ACROSS];
    sprite->down = header[SPRITE_DOWN];
    return read_surface(&reader, header, flags != 0 ? flags & SPRITE_FORMAT_MASK : legacy_code,
                        SPRITE_HEADER_BYTES, sprite->levels) &&
           ((flags & SPRITE_HAS_EXTENSION) == 0 || read_extension(&reader, sprite));
}
