#include "level/scenery/shelf.h"

#include <math.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "level/sheets.h"

enum {
    MOST_FILLED_SIDE = 4096
};

/* A tileset, once it has been looked into. */
typedef struct shelf_sheet {
    bool is_read;
    const image_t *image;
    image_t filled; /* the image with room for its part tiles, if one has been asked for */
    tile_art_t common;
    cutting_t *singles; /* by its list of tiles, for those that have a picture of their own */
    bool *singles_read;
} shelf_sheet_t;

shelf_t shelf_new(job_t *job, const level_t *level, picture_finder_t find_picture, void *context) {
    return (shelf_t){job, level, find_picture, context,
                     .sheets = ARENA_NEW(&job->arena, shelf_sheet_t, level->tilesets.count)};
}

static bool names_picture(const level_tileset_t *tileset) {
    return tileset->image != NULL && *tileset->image != '\0';
}

static const image_t *find(const shelf_t *shelf, const level_tileset_t *named) {
    return names_picture(named) ? shelf->find_picture(shelf->context, named) : NULL;
}

const image_t *shelf_picture(shelf_t *shelf, const level_settings_t *attributes, const char *name,
                             place_t place) {
    const level_t *level = shelf->level;
    const char *folder = level->tilesets.count != 0 ? level->tilesets.items[0].image_folder : NULL;
    if (folder == NULL && level->place.file != NULL) {
        folder = path_folder(&shelf->job->arena, level->place.file);
    }
    return find(shelf, &(level_tileset_t){.image = attribute_text(attributes, name),
                                          .image_folder = folder,
                                          .attributes = *attributes,
                                          .place = place});
}

cutting_t cutting_of(const image_t *image, double x, double y, double width, double height) {
    if (image != NULL && x >= 0 && y >= 0 && width >= 1 && height >= 1 &&
        x + width <= image->width && y + height <= image->height) {
        return (cutting_t){image, (uint32_t)x, (uint32_t)y, (uint32_t)width, (uint32_t)height};
    }
    return (cutting_t){0};
}

static shelf_sheet_t *open_sheet(shelf_t *shelf, const level_tileset_t *tileset) {
    shelf_sheet_t *sheet = &shelf->sheets[tileset - shelf->level->tilesets.items];
    const level_settings_t *attributes = &tileset->attributes;
    if (!sheet->is_read) {
        sheet->is_read = true;
        sheet->image = find(shelf, tileset);
        sheet->singles = ARENA_NEW(&shelf->job->arena, cutting_t, tileset->tiles.count);
        sheet->singles_read = ARENA_NEW(&shelf->job->arena, bool, tileset->tiles.count);
        sheet->common = (tile_art_t){
            .tileset = tileset,
            .offset = {attribute_number(attributes, "offset_x", 0),
                       attribute_number(attributes, "offset_y", 0)},
            .fills_cell = attribute_is(attributes, "render_size", "grid"),
            .keeps_its_shape = attribute_is(attributes, "fill_mode", "preserve-aspect-fit")};
    }
    return sheet;
}

cutting_t shelf_entity_cutting(shelf_t *shelf, const level_entity_t *entity) {
    const level_settings_t *sprite = &entity->attributes;
    const char *wanted = attribute_text(sprite, "sprite.tileset");
    for (size_t i = 0; *wanted != '\0' && i < shelf->level->tilesets.count; i++) {
        const level_tileset_t *tileset = &shelf->level->tilesets.items[i];
        if (tileset->name != NULL && text_equal(tileset->name, wanted)) {
            const image_t *image = open_sheet(shelf, tileset)->image;
            const double x = attribute_number(sprite, "sprite.x", 0);
            const double y = attribute_number(sprite, "sprite.y", 0);
            return image == NULL
                       ? (cutting_t){0}
                       : cutting_of(
                             image, x, y,
                             fmin(attribute_number(sprite, "sprite.width", 0), image->width - x),
                             fmin(attribute_number(sprite, "sprite.height", 0), image->height - y));
        }
    }
    return (cutting_t){0};
}

static int compare_index(const void *index, const void *info) {
    const uint32_t wanted = *(const uint32_t *)index;
    const uint32_t found = ((const level_tile_info_t *)info)->index;
    return (wanted > found) - (wanted < found);
}

static cutting_t single_tile(shelf_t *shelf, const level_tileset_t *tileset, shelf_sheet_t *sheet,
                             const level_tile_info_t *info) {
    const size_t at = (size_t)(info - tileset->tiles.items);
    if (!sheet->singles_read[at]) {
        sheet->singles_read[at] = true;
        const level_settings_t *part = &info->attributes;
        const image_t *image = shelf_picture(shelf, part, "image", tileset->place);
        const double width = attribute_number(part, "width", 0);
        const double height = attribute_number(part, "height", 0);
        if (image != NULL) {
            sheet->singles[at] = cutting_of(
                image, attribute_number(part, "image_x", 0), attribute_number(part, "image_y", 0),
                width != 0 ? width : image->width, height != 0 ? height : image->height);
        }
    }
    return sheet->singles[at];
}

static tile_grid_t grid_of_sheet(const level_tileset_t *tileset, const image_t *image) {
    tile_grid_t grid = sheet_grid(tileset, image->width, image->height);
    grid.columns = tileset->columns != 0 ? tileset->columns : grid.columns;
    return grid;
}

/* A tile that the picture's edge cuts is filled out with transparency, once. */
static cutting_t sheet_tile(shelf_t *shelf, const level_tileset_t *tileset, shelf_sheet_t *sheet,
                            uint32_t index) {
    const image_t *image = sheet->image;
    const tile_grid_t grid = grid_of_sheet(tileset, image);
    if (grid.columns == 0) {
        return (cutting_t){0};
    }
    const extent_t tile = grid.tiling.tile;
    const extent_t part = tile_grid_part(&grid, index, (extent_t){image->width, image->height});
    if (tileset->keeps_part_tiles && part.width != 0 && part.height != 0 &&
        (part.width != tile.width || part.height != tile.height) &&
        tile.width <= MOST_FILLED_SIDE && tile.height <= MOST_FILLED_SIDE) {
        if (sheet->filled.pixels == NULL) {
            const tiling_t larger = {
                .tile = {image->width + tile.width, image->height + tile.height}};
            sheet->filled =
                tile_grid_cut(&shelf->job->arena, &(tile_grid_t){larger, 1, 1}, image, 0);
        }
        image = &sheet->filled;
    }
    const tile_corner_t corner = tile_grid_corner(&grid, index);
    return cutting_of(image, (double)corner.x, (double)corner.y, tile.width, tile.height);
}

const level_tileset_t *shelf_tileset(const level_t *level, kiln_range tilesets, uint32_t tile) {
    uint32_t low = 0;
    for (uint32_t high = tilesets.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (level->tilesets.items[tilesets.first + middle].first_tile <= tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low != 0 ? &level->tilesets.items[tilesets.first + low - 1] : NULL;
}

tile_art_t shelf_tile(shelf_t *shelf, kiln_range tilesets, uint32_t tile) {
    const level_tileset_t *tileset = shelf_tileset(shelf->level, tilesets, tile);
    if (tileset == NULL) {
        return (tile_art_t){0};
    }
    shelf_sheet_t *sheet = open_sheet(shelf, tileset);
    const uint32_t index = tile - tileset->first_tile;
    const level_tile_info_t *info =
        tileset->tiles.count == 0 ? NULL
                                  : bsearch(&index, tileset->tiles.items, tileset->tiles.count,
                                            sizeof *info, compare_index);
    tile_art_t art = sheet->common;
    art.attributes = info != NULL ? &info->attributes : NULL;
    if (sheet->image != NULL) {
        art.cutting = sheet_tile(shelf, tileset, sheet, index);
        art.past_sheet = art.cutting.image == NULL ? sheet->image : NULL;
    } else if (info != NULL && !names_picture(tileset)) {
        art.cutting = single_tile(shelf, tileset, sheet, info);
    }
    return art;
}

uint32_t shelf_tile_count(shelf_t *shelf, const level_tileset_t *tileset) {
    const image_t *image = open_sheet(shelf, tileset)->image;
    if (image == NULL) {
        const size_t count = tileset->tiles.count;
        return count != 0 ? tileset->tiles.items[count - 1].index + 1 : 0;
    }
    const tile_grid_t grid = grid_of_sheet(tileset, image);
    return (uint32_t)fmin((double)tile_grid_count(&grid), UINT32_MAX);
}

uint32_t shelf_frame_tile(const tile_art_t *tile, size_t frame) {
    const double number =
        tile->attributes != NULL ? attribute_item(tile->attributes, "animation.tile", frame, 0) : 0;
    return number >= 1 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

tile_art_t shelf_first_frame(shelf_t *shelf, kiln_range tilesets, const tile_art_t *tile) {
    const uint32_t first = shelf_frame_tile(tile, 0);
    return first != 0 ? shelf_tile(shelf, tilesets, first) : *tile;
}
