/* From tile numbers to looks. Layers with the same tilesets and the same shape of cell share one
 * map, so that a game can move a tile from one to another.
 */
#include "base/text.h"
#include "level/scenery/apart.h"
#include "level/scenery/making.h"

typedef struct tile_map {
    making_t *making;
    const level_layer_t *layer; /* the first that has it */
    kiln_grid grid;
    territory_t territory;
    uint64_t is_used[(LEVEL_MOST_TILE + 1) / 64];
    kiln_stratum made; /* its tiles, first_tile and reach */
    bool all_are_apart;
} tile_map_t;

static void use(tile_map_t *map, uint64_t tile) {
    if (tile <= LEVEL_MOST_TILE) {
        map->is_used[tile / 64] |= (uint64_t)1 << tile % 64;
    }
}

static bool is_used(const tile_map_t *map, uint32_t tile) {
    return (map->is_used[tile / 64] >> tile % 64 & 1) != 0;
}

static void use_layer(tile_map_t *map, const level_layer_t *layer) {
    for (size_t i = 0; i < (size_t)layer->width * layer->height; i++) {
        use(map, layer->cells[i]);
    }
    for (size_t i = 0; i < layer->placed.count; i++) {
        use(map, layer->placed.items[i].tile);
    }
}

static void use_kept(tile_map_t *map) {
    making_t *making = map->making;
    const scenery_options_t *options = making->options;
    const kiln_range tilesets = map->layer->tilesets;
    for (uint32_t i = 0; options->kept_tiles != NULL && i < tilesets.count; i++) {
        const level_tileset_t *tileset = &making->level->tilesets.items[tilesets.first + i];
        const uint32_t *indices = NULL;
        const size_t count = options->kept_tiles(options->context, tileset, &indices);
        for (size_t at = 0; at < count; at++) {
            const bool is_all = indices[at] == UINT32_MAX;
            const uint32_t past =
                is_all ? shelf_tile_count(&making->shelf, tileset) : indices[at] + 1;
            for (uint32_t index = is_all ? 0 : indices[at];
                 index < past && index <= LEVEL_MOST_TILE; index++) {
                use(map, (uint64_t)tileset->first_tile + index);
            }
        }
    }
}

static void reach_to(kiln_box *reach, int32_t x, int32_t y, int32_t width, int32_t height) {
    reach->left = x < reach->left ? x : reach->left;
    reach->top = y < reach->top ? y : reach->top;
    reach->right = x + width > reach->right ? x + width : reach->right;
    reach->bottom = y + height > reach->bottom ? y + height : reach->bottom;
}

static void take_in_flips(tile_map_t *map, const kiln_picture *picture) {
    kiln_box *reach = &map->made.reach;
    reach_to(reach, picture->x, picture->y, picture->width, picture->height);
    if ((map->grid.flags & KILN_GRID_HEXAGONAL) != 0) {
        const int32_t side = picture->width + picture->height;
        reach_to(reach, picture->x - picture->height / 2 - 1, picture->y - picture->width / 2 - 1,
                 side + 2, side + 2);
    } else {
        reach_to(reach, picture->x, picture->y + kiln_tile_drop(picture, KILN_FLIP_DIAGONAL),
                 picture->height, picture->width);
    }
}

static uint16_t flags_of(const tile_map_t *map, const look_t *look) {
    const kiln_picture *picture = &look->picture;
    const int32_t spare_x = (int32_t)map->grid.cell_width - picture->x - picture->width;
    const int32_t spare_y = (int32_t)map->grid.cell_height - picture->y - picture->height;
    if (!kiln_grid_is_upright(&map->grid)) {
        return territory_claim(&map->territory, look) ? KILN_PICTURE_APART : 0;
    }
    if (picture->x == 0 && picture->y == 0 && spare_x == 0 && spare_y == 0) {
        return KILN_PICTURE_APART | KILN_PICTURE_FILLS_CELL;
    }
    const bool is_inside = picture->x >= 0 && picture->y >= 0 && spare_x >= 0 && spare_y >= 0;
    return is_inside ? KILN_PICTURE_APART : 0;
}

/* Ground is opaque from one side of its cell to the other. What stands on it seldom is. */
static bool is_ground(const tile_map_t *map, const look_t *look) {
    const cutting_t *cutting = &look->cutting;
    uint32_t left = cutting->width, right = 0;
    for (uint32_t y = 0; y < cutting->height; y++) {
        const rgba_t *row = image_row(cutting->image, cutting->y + y) + cutting->x;
        for (uint32_t x = 0; x < cutting->width; x++) {
            left = row[x].a == 255 && x < left ? x : left;
            right = row[x].a == 255 && x >= right ? x + 1 : right;
        }
    }
    return left < right && (uint64_t)(right - left) * look->picture.width * 8 >=
                               (uint64_t)map->grid.cell_width * cutting->width * 7;
}

static bool look_in_cell(void *context, const tile_art_t *own, const tile_art_t *shown,
                         look_t *look) {
    tile_map_t *map = context;
    making_t *making = map->making;
    look->cutting = shown->cutting;
    if (!layout_tile(making->level, map->layer, &map->grid, own, shown, making->scale,
                     &look->picture)) {
        return job_error(making->job, own->tileset->place,
                         "a tile of this tileset is drawn more than %d pixels from its cell",
                         INT16_MAX);
    }
    look->picture.flags = flags_of(map, look);
    look->interlocks =
        making->scale != 1 && !kiln_grid_is_upright(&map->grid) && is_ground(map, look);
    map->all_are_apart &= (look->picture.flags & KILN_PICTURE_APART) != 0 &&
                          look->picture.width == look->picture.height;
    take_in_flips(map, &look->picture);
    return true;
}

static void fill_map(tile_map_t *map) {
    making_t *making = map->making;
    scenery_t *scenery = making->scenery;
    arena_t *arena = &making->job->arena;
    use_kept(map);
    if (!kiln_grid_is_upright(&map->grid)) {
        map->territory = territory_of(arena, &map->grid);
    }
    map->made.tiles.first = (uint32_t)scenery->tiles.count;
    map->made.first_tile = 1;
    map->all_are_apart = true;
    for (uint32_t tile = 1; tile <= LEVEL_MOST_TILE; tile++) {
        if (!is_used(map, tile)) {
            tile |= map->is_used[tile / 64] == 0 ? 63 : 0;
            continue;
        }
        const tile_art_t own = shelf_tile(&making->shelf, map->layer->tilesets, tile);
        const uint32_t look =
            making_add_tile(making, map->layer->tilesets, &own, look_in_cell, map);
        if (look == KILN_NO_PICTURE) {
            continue;
        }
        map->made.first_tile = map->made.tiles.count == 0 ? tile : map->made.first_tile;
        for (; map->made.tiles.count <= tile - map->made.first_tile; map->made.tiles.count++) {
            *LIST_PUSH(arena, &scenery->tiles) = KILN_NO_PICTURE;
        }
        scenery->tiles.items[scenery->tiles.count - 1] = (uint16_t)look;
    }
}

void making_map_tiles(making_t *making) {
    arena_t *arena = &making->job->arena;
    scenery_t *scenery = making->scenery;
    tile_map_t **maps = ARENA_NEW(arena, tile_map_t *, scenery->strata.count);
    size_t map_count = 0;
    tile_map_t **by_stratum = ARENA_NEW(arena, tile_map_t *, scenery->strata.count);
    map_t indices = {0};
    for (size_t i = 0; i < scenery->strata.count; i++) {
        const kiln_stratum *stratum = &scenery->strata.items[i];
        const level_layer_t *layer =
            stratum->layer != KILN_NO_INDEX ? &making->level->layers.items[stratum->layer] : NULL;
        if (layer == NULL || layer->kind != KILN_LAYER_TILES) {
            continue;
        }
        const char *key = text_format(arena, "%u %u %u %u", layer->tilesets.first,
                                      layer->tilesets.count, layer->tile_width, layer->tile_height);
        const size_t index = map_add(arena, &indices, key, map_count);
        if (index == map_count) {
            tile_map_t *map = maps[map_count++] = ARENA_NEW(arena, tile_map_t, 1);
            map->making = making;
            map->layer = layer;
            map->grid = stratum->grid;
        }
        by_stratum[i] = maps[index];
        use_layer(by_stratum[i], layer);
    }
    for (size_t i = 0; i < map_count; i++) {
        fill_map(maps[i]);
    }
    for (size_t i = 0; i < scenery->strata.count; i++) {
        kiln_stratum *stratum = &scenery->strata.items[i];
        const tile_map_t *map = by_stratum[i];
        if (map == NULL) {
            continue;
        }
        stratum->tiles = map->made.tiles;
        stratum->first_tile = map->made.first_tile;
        stratum->reach = map->made.reach;
        reach_to(&stratum->reach, 0, 0, (int32_t)map->grid.cell_width,
                 (int32_t)map->grid.cell_height);
        /* Where order cannot show, the draw list takes its fastest. */
        if (map->all_are_apart && kiln_grid_is_upright(&stratum->grid)) {
            stratum->grid.flags = 0;
        }
    }
}
