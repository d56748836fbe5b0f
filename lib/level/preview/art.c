#include "level/preview/art.h"

#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "image/picture.h"
#include "kiln_render.h"
#include "level/sheets.h"

enum {
    MOST_FILLED_SIDE = 4096
};

/* A tileset, once it has been looked into. */
typedef struct art_sheet {
    bool is_read, is_too_small;
    const image_t *image;
    image_t filled; /* the image with room for its part tiles, if one has been drawn */
    tile_art_t common;
    tile_art_t *singles; /* by its list of tiles, for those that have a picture of their own */
    bool *singles_read;
} art_sheet_t;

double attribute_number(const level_settings_t *attributes, const char *name, double fallback) {
    const level_setting_t *found = level_find_setting(attributes, name);
    const kiln_type type = found != NULL ? found->value.type : KILN_TYPE_NONE;
    if (type == KILN_TYPE_BOOL) {
        return found->value.as.truth;
    }
    return type == KILN_TYPE_INT || type == KILN_TYPE_FLOAT ? found->value.as.number : fallback;
}

double attribute_item(const level_settings_t *attributes, const char *name, size_t item,
                      double fallback) {
    const level_setting_t *first = level_find_setting(attributes, name);
    if (first == NULL || item >= attributes->count - (size_t)(first - attributes->items)) {
        return fallback;
    }
    return attribute_number(&(level_settings_t){(level_setting_t *)first + item, 1, 1}, name,
                            fallback);
}

uint32_t attribute_colour(const level_settings_t *attributes, const char *name, uint32_t fallback) {
    const level_setting_t *found = level_find_setting(attributes, name);
    return found != NULL && found->value.type == KILN_TYPE_COLOUR ? found->value.as.colour
                                                                  : fallback;
}

const char *attribute_text(const level_settings_t *attributes, const char *name) {
    const level_setting_t *found = level_find_setting(attributes, name);
    const bool is_text = found != NULL && found->value.type == KILN_TYPE_STRING;
    return is_text && found->value.as.text != NULL ? found->value.as.text : "";
}

bool attribute_is(const level_settings_t *attributes, const char *name, const char *text) {
    return text_equal(attribute_text(attributes, name), text);
}

const level_layer_t *art_plane_layer(const level_t *level, kiln_plane_id plane) {
    static const char *const names[] = KILN_CLASSIC_LAYER_NAMES;
    return level_grid_named(level, names[plane]);
}

const level_layer_t *art_scene_layer(const level_t *level, kiln_plane_id *plane) {
    for (kiln_plane_id id = KILN_PLANE_FLOOR; id <= KILN_PLANE_CEILING; id++) {
        const level_layer_t *layer = art_plane_layer(level, id);
        if (layer != NULL) {
            if (plane != NULL) {
                *plane = id;
            }
            return layer;
        }
    }
    return NULL;
}

art_t art_new(job_t *job, const level_t *level, const char *root) {
    return (art_t){.job = job,
                   .level = level,
                   .root = root,
                   .sheets = ARENA_NEW(&job->arena, art_sheet_t, level->tilesets.count)};
}

/* Pictures */

typedef struct reading {
    const char *path;
    picture_t picture;
} reading_t;

static void read_picture(job_t *trial, void *context) {
    reading_t *reading = context;
    picture_read(trial, reading->path, NOWHERE, 0, &reading->picture);
}

/* Reads in a job of its own, whose error is only a warning here. */
static image_t *try_to_read(job_t *job, const char *path) {
    job_depend(job, path);
    job_t trial = {0};
    reading_t reading = {.path = path};
    const bool is_read = job_run(&trial, read_picture, &reading);
    arena_adopt(&job->arena, &trial.arena);
    arena_adopt(&job->arena, &trial.results);
    if (trial.out_of_memory) {
        arena_exhausted(&job->arena);
    }
    for (size_t i = 0; i < trial.diagnostics.count; i++) {
        if (trial.diagnostics.items[i].severity == SEVERITY_ERROR) {
            job_warning(job, WARNING_FLAT_TILES, IN_FILE(path), "the preview does without this: %s",
                        trial.diagnostics.items[i].text);
        }
    }
    return is_read ? reading.picture.frames : NULL;
}

static void clear_colour(image_t *image, rgba_t key) {
    for (size_t i = 0; i < image_area(image); i++) {
        rgba_t *pixel = &image->pixels[i];
        pixel->a = pixel->r == key.r && pixel->g == key.g && pixel->b == key.b ? 0 : pixel->a;
    }
}

/* Of `named`, only the image, its folder, the attributes and the place count. */
static const image_t *find_picture(art_t *art, const level_tileset_t *named) {
    if (named->image == NULL || *named->image == '\0') {
        return NULL;
    }
    arena_t *arena = &art->job->arena;
    const uint32_t key = attribute_colour(&named->attributes, "transparent_colour", 0);
    const char *path = sheet_find(arena, art->level, named, art->root);
    const char *identity = text_format(arena, "%x %s", key, path != NULL ? path : named->image);
    const size_t index = map_add(arena, &art->picture_indices, identity, art->pictures.count);
    if (index < art->pictures.count) {
        return art->pictures.items[index].image;
    }
    image_t *image = path != NULL ? try_to_read(art->job, path) : NULL;
    if (path == NULL) {
        job_warning(art->job, WARNING_FLAT_TILES, named->place,
                    "cannot find '%s', so the preview does without it%s", named->image,
                    art->root == NULL ? "; name the project's folder with --root" : "");
    }
    if (image != NULL && key != 0) {
        clear_colour(image, sketch_colour(key));
    }
    LIST_PUSH(arena, &art->pictures)->image = image;
    return image;
}

const image_t *art_picture(art_t *art, const level_settings_t *attributes, const char *name,
                           place_t place) {
    const level_t *level = art->level;
    const char *folder = level->tilesets.count != 0 ? level->tilesets.items[0].image_folder : NULL;
    if (folder == NULL && level->place.file != NULL) {
        folder = path_folder(&art->job->arena, level->place.file);
    }
    return find_picture(art, &(level_tileset_t){.image = attribute_text(attributes, name),
                                                .image_folder = folder,
                                                .attributes = *attributes,
                                                .place = place});
}

/* Tiles */

stamp_t art_cut(const image_t *image, double x, double y, double width, double height) {
    if (image != NULL && x >= 0 && y >= 0 && width >= 1 && height >= 1 &&
        x + width <= image->width && y + height <= image->height) {
        return (stamp_t){image,           (uint32_t)x,      (uint32_t)y,
                         (uint32_t)width, (uint32_t)height, SKETCH_WHITE};
    }
    return (stamp_t){0};
}

static art_sheet_t *open_sheet(art_t *art, size_t index) {
    art_sheet_t *sheet = &art->sheets[index];
    const level_tileset_t *tileset = &art->level->tilesets.items[index];
    const level_settings_t *attributes = &tileset->attributes;
    if (!sheet->is_read) {
        sheet->is_read = true;
        sheet->image = find_picture(art, tileset);
        sheet->singles = ARENA_NEW(&art->job->arena, tile_art_t, tileset->tiles.count);
        sheet->singles_read = ARENA_NEW(&art->job->arena, bool, tileset->tiles.count);
        sheet->common = (tile_art_t){
            .offset = {attribute_number(attributes, "offset_x", 0),
                       attribute_number(attributes, "offset_y", 0)},
            .fills_cell = attribute_is(attributes, "render_size", "grid"),
            .keeps_its_shape = attribute_is(attributes, "fill_mode", "preserve-aspect-fit")};
    }
    return sheet;
}

stamp_t art_sprite(art_t *art, const level_entity_t *entity) {
    const level_settings_t *sprite = &entity->attributes;
    const char *wanted = attribute_text(sprite, "sprite.tileset");
    for (size_t i = 0; *wanted != '\0' && i < art->level->tilesets.count; i++) {
        const char *name = art->level->tilesets.items[i].name;
        if (name != NULL && text_equal(name, wanted)) {
            return art_cut(open_sheet(art, i)->image, attribute_number(sprite, "sprite.x", 0),
                           attribute_number(sprite, "sprite.y", 0),
                           attribute_number(sprite, "sprite.width", 0),
                           attribute_number(sprite, "sprite.height", 0));
        }
    }
    return (stamp_t){0};
}

static int compare_index(const void *index, const void *info) {
    const uint32_t wanted = *(const uint32_t *)index;
    const uint32_t found = ((const level_tile_info_t *)info)->index;
    return (wanted > found) - (wanted < found);
}

static tile_art_t single_tile(art_t *art, const level_tileset_t *tileset, art_sheet_t *sheet,
                              uint32_t index) {
    const level_tile_info_t *info =
        tileset->tiles.count == 0 ? NULL
                                  : bsearch(&index, tileset->tiles.items, tileset->tiles.count,
                                            sizeof *info, compare_index);
    if (info == NULL) {
        return sheet->common;
    }
    const size_t at = (size_t)(info - tileset->tiles.items);
    tile_art_t *tile = &sheet->singles[at];
    if (!sheet->singles_read[at]) {
        sheet->singles_read[at] = true;
        const level_settings_t *part = &info->attributes;
        const image_t *image = art_picture(art, part, "image", tileset->place);
        const double width = attribute_number(part, "width", 0);
        const double height = attribute_number(part, "height", 0);
        *tile = sheet->common;
        if (image != NULL) {
            tile->stamp = art_cut(
                image, attribute_number(part, "image_x", 0), attribute_number(part, "image_y", 0),
                width != 0 ? width : image->width, height != 0 ? height : image->height);
        }
    }
    return *tile;
}

/* A tile that the picture's edge cuts is filled out with transparency, once. */
static stamp_t cut_tile(art_t *art, const level_tileset_t *tileset, art_sheet_t *sheet,
                        uint32_t index) {
    arena_t *arena = &art->job->arena;
    const image_t *image = sheet->image;
    tile_grid_t grid = sheet_grid(tileset, image->width, image->height);
    grid.columns = tileset->columns != 0 ? tileset->columns : grid.columns;
    if (grid.columns == 0) {
        return (stamp_t){0};
    }
    const extent_t tile = grid.tiling.tile;
    const extent_t part = tile_grid_part(&grid, index, (extent_t){image->width, image->height});
    if (tileset->keeps_part_tiles && part.width != 0 && part.height != 0 &&
        (part.width != tile.width || part.height != tile.height) &&
        tile.width <= MOST_FILLED_SIDE && tile.height <= MOST_FILLED_SIDE) {
        if (sheet->filled.pixels == NULL) {
            const tiling_t larger = {
                .tile = {image->width + tile.width, image->height + tile.height}};
            sheet->filled = tile_grid_cut(arena, &(tile_grid_t){larger, 1, 1}, image, 0);
        }
        image = &sheet->filled;
    }
    const tile_corner_t corner = tile_grid_corner(&grid, index);
    return art_cut(image, (double)corner.x, (double)corner.y, tile.width, tile.height);
}

static tile_art_t sheet_tile(art_t *art, const level_tileset_t *tileset, art_sheet_t *sheet,
                             uint32_t index) {
    tile_art_t tile = sheet->common;
    if (sheet->image != NULL) {
        tile.stamp = cut_tile(art, tileset, sheet, index);
    }
    if (sheet->image != NULL && tile.stamp.image == NULL && !sheet->is_too_small) {
        sheet->is_too_small = true;
        job_warning(art->job, WARNING_FLAT_TILES, tileset->place,
                    "'%s' is %ux%u pixels, too small for tile %u at %ux%u, so the preview gives "
                    "such tiles flat colours",
                    tileset->image, sheet->image->width, sheet->image->height,
                    tileset->first_tile + index, tileset->tile_width, tileset->tile_height);
    }
    return tile;
}

/* How many of the tilesets start at or before a tile. */
static uint32_t tilesets_up_to(const level_t *level, kiln_range tilesets, uint32_t tile) {
    uint32_t low = 0;
    for (uint32_t high = tilesets.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (level->tilesets.items[tilesets.first + middle].first_tile <= tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

tile_art_t art_tile(art_t *art, kiln_range tilesets, uint32_t tile) {
    tile_art_t result = {0};
    const uint32_t before = tilesets_up_to(art->level, tilesets, tile);
    if (before != 0) {
        const level_tileset_t *tileset = &art->level->tilesets.items[tilesets.first + before - 1];
        art_sheet_t *sheet = open_sheet(art, tilesets.first + before - 1);
        const uint32_t index = tile - tileset->first_tile;
        result = tileset->image != NULL && *tileset->image != '\0'
                     ? sheet_tile(art, tileset, sheet, index)
                     : single_tile(art, tileset, sheet, index);
    }
    if (result.stamp.image == NULL) {
        result.stamp.colour = sketch_colour(kiln_flat_colour(tile));
    }
    return result;
}
