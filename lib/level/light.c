#include "level/light.h"

#include <inttypes.h>

#include "image/colour.h"
#include "image/picture.h"
#include "level/sheets.h"

enum {
    WHITE = 0xFFFF
};

/* Fills in colours[tile] for the tiles of one sheet. Being opaque, no colour is 0. */
static bool read_swatches(job_t *job, const level_t *level, const level_tileset_t *tileset,
                          const char *root, uint16_t *colours) {
    const char *path = sheet_look_for(job, level, tileset, root);
    if (path == NULL) {
        const char *image = tileset->image != NULL ? tileset->image : "";
        if (*image == '\0') {
            return job_error(job, tileset->place,
                             "the light's tiles are not on one sheet, so they cannot be turned "
                             "into colours; paint them from a tileset that is one picture");
        }
        return job_error(job, tileset->place, "cannot find the light sheet '%s'%s", image,
                         root != NULL ? text_format(&job->arena, ", not even under '%s'", root)
                                      : "; name the folder that this path starts from with --root");
    }
    picture_t picture;
    if (!picture_read(job, path, tileset->place, 0, &picture)) {
        return false;
    }
    const tile_grid_t grid = sheet_grid(tileset, picture.width, picture.height);
    const uint32_t count = grid.columns * grid.rows;
    for (uint32_t i = 0; i < count && (uint64_t)tileset->first_tile + i <= LEVEL_MOST_TILE; i++) {
        const tile_corner_t corner = tile_grid_corner(&grid, i);
        rgba_t pixel = image_row(&picture.frames[0], (uint32_t)corner.y)[corner.x];
        pixel.a = UINT8_MAX;
        colours[tileset->first_tile + i] =
            (uint16_t)colour_pack(GRID_RGBA5551, colour_snap(GRID_RGBA5551, pixel, 0));
    }
    return true;
}

static bool uses_tiles(const level_layer_t *layer, uint32_t first, uint32_t end) {
    for (size_t i = 0; i < (size_t)layer->width * layer->height; i++) {
        if (layer->cells[i] >= first && layer->cells[i] < end) {
            return true;
        }
    }
    return false;
}

bool light_to_colours(job_t *job, level_t *level, const char *root) {
    level_layer_t *layer = level_grid_named(level, "light");
    if (layer == NULL) {
        job_warning(
            job, WARNING_MISSING_LIGHT, level->place,
            "there is no tile layer 'light' to turn into colours; name one so, or leave out "
            "--light-colours");
        return true;
    }
    if (layer->kind != KILN_LAYER_TILES || layer->placed.count != 0) {
        return job_error(job, layer->place,
                         "layer 'light' must be a plain grid of tiles to be turned into colours");
    }
    uint16_t *colours = ARENA_NEW(&job->arena, uint16_t, LEVEL_MOST_TILE + 1);
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        const level_tileset_t *tileset = &level->tilesets.items[layer->tilesets.first + i];
        const uint32_t end = i + 1 < layer->tilesets.count ? tileset[1].first_tile : UINT32_MAX;
        if (uses_tiles(layer, tileset->first_tile, end) &&
            !read_swatches(job, level, tileset, root, colours)) {
            return false;
        }
    }
    colours[0] = WHITE;
    for (size_t i = 0; i < (size_t)layer->width * layer->height; i++) {
        if (colours[layer->cells[i]] == 0) {
            return job_error(job, layer->place,
                             "layer 'light' has tile %" PRIu16 " at cell %zu,%zu, which is on none "
                             "of its sheets and so has no colour",
                             layer->cells[i], i % layer->width, i / layer->width);
        }
        layer->cells[i] = colours[layer->cells[i]];
    }
    layer->kind = KILN_LAYER_COLOURS;
    layer->flips = NULL;
    layer->tilesets = (kiln_range){0, 0};
    return true;
}
