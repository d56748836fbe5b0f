/* Kiln's own container: formats/kiln_format_texture.h. */
#include "base/kiln_file.h"
#include "texture/containers/container.h"

static bool write_tex(job_t *job, const texture_t *texture, const container_options_t *options,
                      const char *path) {
    const size_t palettes_size = (size_t)texture->palette_count * texture->palette_bytes;
    const size_t texels_size = (size_t)texture->tile_count * texture->tile_bytes;
    const size_t words_end = sizeof(kiln_texture_record) + texture->level_count * sizeof(kiln_mip) +
                             texture->tile_count * sizeof(kiln_tile_record);
    const size_t alignment = KILN_FORMAT_ALIGNMENT(texture->format->id);
    const size_t palettes_offset = round_up(words_end, alignment);
    const bool indexed = texture->palettes != NULL;
    const kiln_texture_record record = {
        .format = texture->format->id,
        .tile_count = texture->tile_count,
        .level_count = texture->level_count,
        .tile_bytes = texture->tile_bytes,
        .texels_offset = (uint32_t)(palettes_offset + palettes_size),
        .palette_format = indexed ? texture->palette_format->id : KILN_NO_FORMAT,
        .palette_count = texture->palette_count,
        .palette_bytes = texture->palette_bytes,
        .palette_colours = texture->palette_colours,
        .palettes_offset = indexed ? (uint32_t)palettes_offset : 0,
        .source_width = texture->source.width,
        .source_height = texture->source.height,
        .columns = texture->source.columns,
        .margin = texture->source.margin,
        .spacing = texture->source.spacing,
    };

    buffer_t file = {.arena = &job->arena};
    buffer_reserve(&file, palettes_offset + palettes_size + texels_size + KILN_ALIGNMENT);
    buffer_add(&file, &record, sizeof record);
    buffer_add(&file, texture->levels, texture->level_count * sizeof(kiln_mip));
    buffer_add(&file, texture->tiles, texture->tile_count * sizeof(kiln_tile_record));
    buffer_align(&file, alignment);
    buffer_add(&file, texture->palettes, palettes_size);
    buffer_add(&file, texture->texels, texels_size);

    const kiln_file_layout_t layout = {KILN_KIND_TEXTURE, KILN_TEXTURE_VERSION, words_end,
                                       words_end};
    if (!kiln_file_seal(job, IN_FILE(texture->path), &file, layout, options->target)) {
        return false;
    }
    job_output(job, path, buffer_bytes(&file), options->output_flags);
    return true;
}

const container_t tex_container = {
    .name = "tex",
    .palettes = CONTAINER_ANY_PALETTES,
    .keeps_delays = true,
    .pads_rows = true,
    .write = write_tex,
};
