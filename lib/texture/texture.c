#include "texture/texture.h"

#include "texture/tmem.h"

void texture_lay_out(texture_t *texture, uint32_t width, uint32_t height) {
    const kiln_format id = texture->format->id;
    const bool is_n64 = KILN_FORMAT_PLATFORM(id) == KILN_PLATFORM_N64;
    texture->tile_bytes = 0;
    for (uint32_t i = 0; i < texture->level_count; i++) {
        kiln_mip *level = &texture->levels[i];
        *level = (kiln_mip){.width = level_side(width, i),
                            .height = level_side(height, i),
                            .offset = texture->tile_bytes};
        level->row_bytes =
            is_n64 ? tmem_row_bytes(id, level->width) : format_row_bytes(id, level->width);
        level->bytes = level->row_bytes * format_row_count(id, level->height);
        texture->tile_bytes += (uint32_t)round_up(level->bytes, KILN_FORMAT_ALIGNMENT(id));
    }
    if (is_n64) {
        tmem_place_levels(id, texture->levels, texture->level_count);
    }
}

texture_t texture_from_loader(const char *path, const kiln_texture *opened) {
    const kiln_texture_record *info = opened->info;
    texture_t texture = {
        .path = path,
        .format = format_of(opened->format),
        .source = {info->source_width, info->source_height, info->columns, info->margin,
                   info->spacing},
        .level_count = opened->level_count,
        .tile_count = opened->tile_count,
        .tile_bytes = info->tile_bytes,
        .tiles = opened->tiles,
        .texels = opened->texels,
    };
    for (uint32_t i = 0; i < opened->level_count; i++) {
        texture.levels[i] = opened->levels[i];
    }
    if (opened->palettes != NULL) {
        texture.palette_format = format_of((kiln_format)info->palette_format);
        texture.palette_count = info->palette_count;
        texture.palette_bytes = info->palette_bytes;
        texture.palette_colours = info->palette_colours;
        texture.palettes = opened->palettes;
    }
    return texture;
}

kiln_surface texture_surface(const texture_t *texture, uint32_t tile, uint32_t level) {
    const kiln_mip *mip = &texture->levels[level];
    kiln_surface surface = {
        .format = texture->format->id,
        .width = mip->width,
        .height = mip->height,
        .row_bytes = mip->row_bytes,
        .texels = texture->texels + (size_t)tile * texture->tile_bytes + mip->offset,
    };
    if (texture->palettes != NULL) {
        surface.palette_format = texture->palette_format->id;
        surface.palette_entries =
            texture->palette_bytes / (format_bits(texture->palette_format) / 8);
        surface.palette =
            texture->palettes + (size_t)texture->tiles[tile].palette * texture->palette_bytes;
    }
    return surface;
}

image_t surface_decode(arena_t *arena, const kiln_surface *surface) {
    const image_t image = image_new(arena, surface->width, surface->height);
    kiln_decode_surface(surface, (uint8_t *)image.pixels, image.width * sizeof(rgba_t));
    return image;
}

void texture_add_texels(buffer_t *out, const texture_t *texture, uint32_t tile, uint32_t level) {
    const kiln_surface surface = texture_surface(texture, tile, level);
    const size_t row_bytes = format_row_bytes(surface.format, surface.width);
    const size_t rows = format_row_count(surface.format, surface.height);
    for (size_t y = 0; y < rows; y++) {
        buffer_add(out, surface.texels + y * surface.row_bytes, row_bytes);
    }
}
