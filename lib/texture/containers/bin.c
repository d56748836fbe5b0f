/* Bare texels: each tile's levels in turn, each starting on a multiple of 8 bytes, with rows padded
 * to a whole byte only. Palettes go in a .pal beside them, at their full length. */
#include "base/path.h"
#include "base/text.h"
#include "texture/containers/container.h"

static bool write_bin(job_t *job, const texture_t *texture, const container_options_t *options,
                      const char *path) {
    if (texture->palettes != NULL && text_equal(path, "-")) {
        return job_usage_error(job, "a .bin has its palette in a second file, so it cannot go to "
                                    "standard output; give -o NAME.bin");
    }
    buffer_t file = {.arena = &job->arena};
    buffer_reserve(&file, (size_t)texture->tile_count * texture->tile_bytes);
    for (uint32_t tile = 0; tile < texture->tile_count; tile++) {
        for (uint32_t level = 0; level < texture->level_count; level++) {
            buffer_align(&file, KILN_FORMAT_ALIGNMENT(texture->format->id));
            texture_add_texels(&file, texture, tile, level);
        }
    }
    job_output(job, path, buffer_bytes(&file), options->output_flags);
    if (texture->palettes != NULL) {
        const bytes_t palettes = {texture->palettes,
                                  (size_t)texture->palette_count * texture->palette_bytes};
        job_output(job, path_with_extension(&job->arena, path, ".pal"), palettes,
                   options->output_flags | OUTPUT_COMPANION | OUTPUT_UNNAMED);
    }
    return true;
}

const container_t bin_container = {
    .name = "bin",
    .palettes = CONTAINER_PALETTE_EACH,
    .write = write_bin,
};
