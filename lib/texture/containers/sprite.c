#include "texture/containers/container.h"
#include "texture/containers/dca.h"
#include "texture/containers/fields.h"
#include "texture/tmem.h"

typedef struct writer {
    buffer_t file;
    uint8_t extension[SPRITE_EXT_BYTES];
    uint32_t slots_used;
    uint64_t tmem_bytes;
} writer_t;

static uint32_t column_height(const texture_t *texture, uint32_t level) {
    return texture->levels[level].height * texture->tile_count;
}

static bool check_limits(job_t *job, const texture_t *texture, const sprite_options_t *options) {
    const place_t place = IN_FILE(texture->path);
    const uint32_t down = options->down != 0 ? options->down : texture->tile_count;
    if (options->across > UINT8_MAX || down > UINT8_MAX) {
        return job_error(job, place,
                         "it has %u tiles in a line, over the %d that a .sprite can count; write a "
                         ".tex, or split the sheet",
                         down > options->across ? down : options->across, UINT8_MAX);
    }
    if (column_height(texture, 0) > UINT16_MAX) {
        return job_error(job, place,
                         "its tiles make a column of %u rows, over the %d of a .sprite; write a "
                         ".tex",
                         column_height(texture, 0), UINT16_MAX);
    }
    if (texture->palette_count > 1) {
        return job_error(job, place, "it has %u palettes, and a .sprite holds one; write a .tex",
                         texture->palette_count);
    }
    const texture_t *detail = options->detail != NULL ? options->detail->texture : NULL;
    return detail == NULL || detail->palettes == NULL ||
           job_error(job, IN_FILE(detail->path),
                     "a detail texture cannot be %s, since a .sprite has no palette for it; use a "
                     "format such as i4",
                     detail->format->name);
}

static void add_column(writer_t *writer, const texture_t *texture, uint32_t level) {
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        texture_add_texels(&writer->file, texture, tile, level);
    }
    buffer_align(&writer->file, SPRITE_ALIGNMENT);
    writer->tmem_bytes += (uint64_t)texture->levels[level].bytes * texture->tile_count;
}

static bool add_slot(job_t *job, writer_t *writer, size_t slot, const texture_t *texture,
                     uint32_t level) {
    if (writer->file.size > SPRITE_MOST_OFFSET) {
        return job_error(job, IN_FILE(texture->path),
                         "a level would start %zu bytes into the .sprite, past the limit of %d; "
                         "leave out the mipmaps, or write a .tex",
                         writer->file.size, SPRITE_MOST_OFFSET);
    }
    uint8_t *fields = writer->extension + SPRITE_EXT_LEVELS + slot * SPRITE_SLOT_BYTES;
    store_be16(fields + SPRITE_SLOT_WIDTH, (uint16_t)texture->levels[level].width);
    store_be16(fields + SPRITE_SLOT_HEIGHT, (uint16_t)column_height(texture, level));
    store_be32(fields + SPRITE_SLOT_TEXELS,
               KILN_FORMAT_CODE(texture->format->id) << 24 | (uint32_t)writer->file.size);
    writer->slots_used++;
    add_column(writer, texture, level);
    return true;
}

static bool add_slots(job_t *job, writer_t *writer, const texture_t *texture,
                      const sprite_options_t *options) {
    /* A detail texture takes a tile descriptor, even where it needs no slot. */
    uint32_t most = options->detail != NULL ? SPRITE_SLOTS : 1 + SPRITE_SLOTS;
    if (options->most_levels != 0 && options->most_levels < most) {
        most = options->most_levels;
    }
    for (uint32_t level = 1; level < texture->level_count && level < most; level++) {
        if (!add_slot(job, writer, level - 1, texture, level)) {
            return false;
        }
    }
    if (texture->planes == PLANES_SHQ) {
        return add_slot(job, writer, 0, texture->second, 0);
    }
    return options->detail == NULL || options->detail->texture == NULL ||
           add_slot(job, writer, SPRITE_SLOTS - 1, options->detail->texture, 0);
}

static void add_palette(writer_t *writer, const texture_t *texture,
                        const sprite_options_t *options) {
    const size_t wanted = options->palette_entries * sizeof(uint16_t);
    store_be32(writer->extension + SPRITE_EXT_PALETTE, (uint32_t)writer->file.size);
    buffer_add(&writer->file, texture->palettes,
               wanted != 0 && wanted < texture->palette_bytes ? wanted : texture->palette_bytes);
    buffer_align(&writer->file, SPRITE_ALIGNMENT);
    if (libdragon_sprite_version(options->branch) != 4) {
        writer->extension[SPRITE_EXT_PALETTE_COLOURS] = (uint8_t)texture->palette_colours;
    }
}

static void store_axes(uint8_t *fields, const sprite_axis_t *axes, sprite_axis_t otherwise) {
    for (size_t i = 0; i < 2; i++, fields += SPRITE_AXIS_BYTES) {
        const sprite_axis_t axis = axes != NULL ? axes[i] : otherwise;
        store_be_float(fields + SPRITE_AXIS_TRANSLATE, axis.translate);
        store_be_float(fields + SPRITE_AXIS_REPEATS, axis.repeats);
        store_be16(fields + SPRITE_AXIS_SCALE, (uint16_t)axis.scale_log2);
        fields[SPRITE_AXIS_MIRROR] = axis.mirror;
    }
}

static void finish_extension(writer_t *writer, const texture_t *texture,
                             const sprite_options_t *options) {
    uint8_t *fields = writer->extension;
    const bool is_old = libdragon_sprite_version(options->branch) == 4;
    store_be16(fields + SPRITE_EXT_SIZE, is_old ? SPRITE_EXT_BYTES_4 : SPRITE_EXT_BYTES);
    store_be16(fields + SPRITE_EXT_VERSION, is_old ? 4 : 6);
    uint32_t flags = writer->slots_used;
    flags |= options->axes != NULL ? SPRITE_HAS_AXES : 0;
    flags |= options->detail != NULL ? SPRITE_HAS_DETAIL : 0;
    flags |= texture->planes == PLANES_SHQ ? SPRITE_IS_SHQ : 0;
    flags |= writer->tmem_bytes <= tmem_limit(texture->format->id) ? SPRITE_FITS_TMEM : 0;
    store_be16(fields + SPRITE_EXT_FLAGS, (uint16_t)flags);
    store_axes(fields + SPRITE_EXT_AXES, options->axes, (sprite_axis_t){.repeats = 1});
    store_axes(fields + SPRITE_EXT_DETAIL_AXES, options->detail_axes,
               (sprite_axis_t){.repeats = SPRITE_ENDLESS_REPEATS, .scale_log2 = -1});
    if (options->detail != NULL) {
        store_be_float(fields + SPRITE_EXT_DETAIL_BLEND, options->detail->blend);
        fields[SPRITE_EXT_DETAIL_IS_MAIN] = options->detail->texture == NULL;
    }
}

static bool write_parts(job_t *job, const texture_t *texture, const sprite_options_t *options,
                        bytes_t *file) {
    if (!check_limits(job, texture, options)) {
        return false;
    }
    writer_t writer = {.file = {.arena = &job->arena}};
    buffer_reserve(&writer.file, (size_t)texture->tile_count * texture->tile_bytes +
                                     SPRITE_HEADER_BYTES + SPRITE_EXT_BYTES +
                                     texture->palette_bytes);
    uint8_t *header = buffer_extend(&writer.file, SPRITE_HEADER_BYTES);
    store_be16(header + SPRITE_WIDTH, (uint16_t)texture->levels[0].width);
    store_be16(header + SPRITE_HEIGHT, (uint16_t)column_height(texture, 0));
    header[SPRITE_FORMAT] = (uint8_t)(KILN_FORMAT_CODE(texture->format->id) | SPRITE_HAS_EXTENSION);
    header[SPRITE_ACROSS] = (uint8_t)(options->across != 0 ? options->across : 1);
    header[SPRITE_DOWN] = (uint8_t)(options->down != 0 ? options->down : texture->tile_count);
    add_column(&writer, texture, 0);

    const size_t extension_offset = writer.file.size;
    buffer_extend(&writer.file, SPRITE_EXT_BYTES);
    if (!add_slots(job, &writer, texture, options)) {
        return false;
    }
    if (texture->palettes != NULL) {
        add_palette(&writer, texture, options);
    }
    finish_extension(&writer, texture, options);
    memcpy(writer.file.data + extension_offset, writer.extension, SPRITE_EXT_BYTES);

    *file = buffer_bytes(&writer.file);
    if (options->compressed) {
        *file = dca_compress(&job->arena, *file,
                             libdragon_sprite_version(options->branch) == 4 ? DCA_3 : DCA_5,
                             options->branch == LIBDRAGON_2024 ? 8 << 10 : 64 << 10);
    }
    return true;
}

static bool axis_for(job_t *job, const texture_t *texture, wrap_t wrap, uint32_t side,
                     sprite_axis_t *axis) {
    *axis = (sprite_axis_t){.repeats = wrap > WRAP_CLAMP ? SPRITE_ENDLESS_REPEATS : 1,
                            .mirror = wrap == WRAP_MIRROR};
    return wrap <= WRAP_CLAMP || is_power_of_two(side) ||
           job_error(job, IN_FILE(texture->path),
                     "the RDP repeats or mirrors only a side that is a power of two, and this one "
                     "is %u; change it with --size, or use --wrap clamp",
                     side);
}

static int16_t scaled_up(int16_t scale_log2, uint32_t small, uint32_t large) {
    return (int16_t)(scale_log2 + (large == 4 * small ? 2 : 1));
}

bool sprite_write(job_t *job, const texture_t *texture, const sprite_options_t *options,
                  bytes_t *file) {
    const bool is_ihq = texture->planes == PLANES_IHQ;
    const kiln_mip *first = texture->levels, *whole = is_ihq ? texture->second->levels : first;
    sprite_options_t settled = *options;
    sprite_axis_t axes[2], colour_axes[2];
    if (!axis_for(job, texture, options->wrap[0], whole->width, &axes[0]) ||
        !axis_for(job, texture, options->wrap[1], whole->height, &axes[1])) {
        return false;
    }
    if (settled.axes == NULL && (is_ihq || options->wrap[0] != WRAP_AUTO)) {
        settled.axes = axes;
    }
    /* Half a step on, so that rounding down gives the blend however the sum is done. */
    const sprite_detail_t grey = {texture->second,
                                  1 - ((float)texture->blend + 0.5F) / SPRITE_BLEND_STEPS};
    if (is_ihq) {
        memcpy(colour_axes, settled.axes, sizeof colour_axes);
        colour_axes[0].scale_log2 =
            scaled_up(colour_axes[0].scale_log2, first->width, whole->width);
        colour_axes[1].scale_log2 =
            scaled_up(colour_axes[1].scale_log2, first->height, whole->height);
        settled.detail = &grey;
        settled.detail_axes = settled.axes;
        settled.axes = colour_axes;
    }
    return write_parts(job, texture, &settled, file);
}

static bool write_sprite(job_t *job, const texture_t *texture, const container_options_t *options,
                         const char *path) {
    bytes_t file;
    if (!sprite_write(job, texture, &options->sprite, &file)) {
        return false;
    }
    job_output(job, path, file, options->output_flags);
    return true;
}

const container_t sprite_container = {
    .name = "sprite",
    .platform = KILN_PLATFORM_N64,
    .palettes = CONTAINER_ONE_PALETTE,
    .most_tiles = UINT8_MAX,
    .takes_sprite_options = true,
    .write = write_sprite,
};
