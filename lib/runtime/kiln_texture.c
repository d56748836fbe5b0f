#include "kiln_texture.h"

#include "kiln_internal.h"

const kiln_format_shape *kiln_shape_of(uint32_t format) {
#define SHAPE(name, platform, code, bits, block_width, block_height)                               \
    {name, bits, block_width, block_height},
    static const kiln_format_shape shapes[] = {KILN_FORMATS(SHAPE)};
    for (const kiln_format_shape *at = shapes; at < shapes + sizeof shapes / sizeof *at; at++) {
        if (at->format == format) {
            return at;
        }
    }
    return NULL;
}

static bool level_holds(const kiln_mip *level, const kiln_format_shape *shape,
                        uint32_t tile_bytes) {
    const uint32_t last_x = level->width - 1;
    const uint32_t last_y = level->height - 1;
    const uint32_t blocks_across = (last_x >> shape->block_width_log2) + 1;
    const uint32_t blocks_down = (last_y >> shape->block_height_log2) + 1;
    const uint32_t row_bits = blocks_across * shape->bits
                              << (shape->block_width_log2 + shape->block_height_log2);
    return last_x < KILN_TEXTURE_MAX_SIDE && last_y < KILN_TEXTURE_MAX_SIDE &&
           level->row_bytes >= (row_bits + 7) / 8 &&
           kiln_fits(0, blocks_down, level->row_bytes, level->bytes) &&
           kiln_run_fits(level->offset, level->bytes, tile_bytes);
}

static kiln_status find_palettes(kiln_texture *texture, const kiln_format_shape *shape) {
    const kiln_texture_record *info = texture->info;
    const uint32_t entry = info->palette_format;
    const bool is_entry_format =
        entry == KILN_N64_RGBA16 || entry - KILN_GX_IA8 < 3 || entry == KILN_PC_RGBA32;
    texture->palette_entries = info->palette_bytes >> (entry == KILN_PC_RGBA32 ? 2 : 1);
    /* Any 4- or 8-bit index has an entry, so that texels need no check. */
    const uint32_t fewest_entries = shape->bits == 8 ? 256 : 16;
    if (!is_entry_format) {
        return KILN_UNSUPPORTED;
    }
    if (KILN_FORMAT_PLATFORM(entry ^ info->format) != 0 || info->palette_count == 0 ||
        texture->palette_entries < fewest_entries ||
        !kiln_fits(info->palettes_offset, info->palette_count, info->palette_bytes,
                   info->header.size)) {
        return KILN_CORRUPT;
    }
    texture->palettes = (const uint8_t *)info + info->palettes_offset;
    for (uint32_t i = 0; i < info->tile_count; i++) {
        if (texture->tiles[i].palette >= info->palette_count) {
            return KILN_CORRUPT;
        }
    }
    return KILN_OK;
}

static kiln_status read_texture(kiln_texture *texture, const kiln_texture_record *info) {
    const kiln_format_shape *shape = kiln_shape_of(info->format);
    const uint32_t tiles_offset = (uint32_t)(sizeof *info + info->level_count * sizeof(kiln_mip));
    if (shape == NULL) {
        return KILN_UNSUPPORTED;
    }
    if (info->tile_count == 0 || info->level_count - 1 >= KILN_TEXTURE_MAX_LEVELS ||
        !kiln_fits(tiles_offset, info->tile_count, sizeof(kiln_tile_record), info->header.size) ||
        !kiln_fits(info->texels_offset, info->tile_count, info->tile_bytes, info->header.size)) {
        return KILN_CORRUPT;
    }
    texture->info = info;
    texture->format = (kiln_format)info->format;
    texture->tile_count = info->tile_count;
    texture->level_count = info->level_count;
    texture->levels = (const void *)(info + 1);
    texture->tiles = (const void *)((const uint8_t *)info + tiles_offset);
    texture->texels = (const uint8_t *)info + info->texels_offset;
    texture->width = texture->levels[0].width;
    texture->height = texture->levels[0].height;
    texture->palettes = NULL;
    texture->palette_entries = 0;

    uint32_t offsets =
        info->texels_offset | info->tile_bytes | info->palettes_offset | info->palette_bytes;
    for (uint32_t i = 0; i < info->level_count; i++) {
        if (!level_holds(&texture->levels[i], shape, info->tile_bytes)) {
            return KILN_CORRUPT;
        }
        offsets |= texture->levels[i].offset;
    }
    const uint32_t low_bits = KILN_FORMAT_ALIGNMENT(info->format) - 1;
    if ((offsets & low_bits) != 0) {
        return KILN_CORRUPT;
    }
    const kiln_status status =
        KILN_FORMAT_IS_INDEXED(info->format) ? find_palettes(texture, shape) : KILN_OK;
    if (status != KILN_OK) {
        return status;
    }
    /* The hardware would drop these bits without complaint, and draw garbage. */
    return ((uintptr_t)info & low_bits) != 0 ? KILN_MISALIGNED : KILN_OK;
}

kiln_status kiln_texture_open(kiln_texture *texture, const void *data, size_t size) {
    kiln_status status = kiln_check_header(data, size, KILN_KIND_TEXTURE, KILN_TEXTURE_VERSION,
                                           sizeof(kiln_texture_record));
    if (status == KILN_OK) {
        status = read_texture(texture, data);
    }
    if (status != KILN_OK) {
        memset(texture, 0, sizeof *texture);
    }
    return status;
}

const void *kiln_texels(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    if (tile >= texture->tile_count || level >= texture->level_count) {
        return NULL;
    }
    return texture->texels + (size_t)tile * texture->info->tile_bytes +
           texture->levels[level].offset;
}

const void *kiln_palette(const kiln_texture *texture, uint32_t tile) {
    if (tile >= texture->tile_count || texture->palettes == NULL) {
        return NULL;
    }
    return texture->palettes + (size_t)texture->tiles[tile].palette * texture->info->palette_bytes;
}
