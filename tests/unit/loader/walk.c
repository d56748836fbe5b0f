#define _POSIX_C_SOURCE 200112L /* NOLINT: for posix_memalign() */

#include "loader/walk.h"

#include <stdlib.h>
#include <string.h>

#include "kiln_decode.h"
#include "kiln_tile.h"
#include "kiln_unpack.h"

/* Records may overlap in a damaged file, so a full walk could take quadratic time. */
#define MOST_ITEMS 64U
#define MOST_UNPACKED_BYTES (1U << 20)

static uint32_t some(uint32_t count) {
    return count < MOST_ITEMS ? count : MOST_ITEMS;
}

/* Both ends of a run are inside the buffer only if all of it is. */
static void touch(const void *data, size_t size) {
    const volatile uint8_t *bytes = data;
    if (size != 0) {
        (void)bytes[0];
        (void)bytes[size - 1];
    }
}

static void touch_text(const char *text) {
    touch(text, strlen(text) + 1);
}

#ifdef _WIN32
/* free() cannot take what Windows allocates aligned, so this asks until it is given such. */
static void *allocate_aligned(size_t size) {
    void *block = malloc(size);
    if ((uintptr_t)block % KILN_ALIGNMENT == 0) {
        return block;
    }
    void *aligned = allocate_aligned(size + KILN_ALIGNMENT / 2);
    free(block);
    return aligned;
}
#else
static void *allocate_aligned(size_t size) {
    void *block = NULL;
    return posix_memalign(&block, KILN_ALIGNMENT, size) == 0 ? block : NULL;
}
#endif

void *exact_memory(size_t size) {
    void *block = allocate_aligned(size);
    if (block == NULL) {
        abort();
    }
    return block;
}

void *exact_copy(const void *data, size_t size) {
    void *copy = exact_memory(size);
    return size != 0 ? memcpy(copy, data, size) : copy;
}

static void walk_settings(const kiln_level *level, kiln_range settings) {
    const kiln_setting_record *records = kiln_setting_records(level, settings);
    touch(records, settings.count * sizeof *records);
    for (uint32_t i = 0; i < settings.count && i < 8; i++) {
        const char *name = kiln_level_text(level, records[i].name);
        const kiln_value values[] = {
            kiln_setting_value(level, &records[i]),
            kiln_setting_item(level, settings, name, i % 2),
            kiln_setting_by_id(level, settings, records[i].tag >> KILN_TAG_ID_SHIFT, 0),
        };
        for (size_t v = 0; v < sizeof values / sizeof *values; v++) {
            touch_text(kiln_string(values[v], ""));
            if (kiln_reference(values[v]) != KILN_NO_INDEX) {
                touch(&level->entities[kiln_reference(values[v])], sizeof(kiln_entity));
            }
        }
    }
}

static void walk_tile(const kiln_level *level, kiln_tile_source tile) {
    for (uint32_t i = 0; i <= kiln_tile_shape_count(level, tile) && i < 2; i++) {
        const kiln_shape shape = kiln_tile_shape(level, tile, i);
        touch_text(shape.name);
        touch_text(shape.class_name);
        touch_text(kiln_string(kiln_shape_setting(level, &shape, "name"), ""));
        const kiln_point point = kiln_shape_point(level, &shape, shape.point_count - 1);
        touch(&point, sizeof point);
    }
    const kiln_tile_frame frame =
        kiln_tile_frame_of(level, tile, kiln_tile_frame_count(level, tile) - 1);
    touch(&frame, sizeof frame);
}

static void walk_layer(const kiln_level *level, const kiln_layer *layer) {
    const size_t cell_count = (size_t)layer->width * layer->height;
    touch(kiln_layer_named(level, kiln_level_text(level, layer->name)), sizeof *layer);
    const kiln_layer *grid = kiln_grid_named(level, kiln_level_text(level, layer->name));
    touch(grid, grid != NULL ? sizeof *grid : 0);
    touch(kiln_layer_cells(level, layer), cell_count * sizeof(uint16_t));
    touch(kiln_layer_flips(level, layer), kiln_layer_flips(level, layer) != NULL ? cell_count : 0);
    touch(kiln_layer_placed(level, layer), layer->placed.count * sizeof(kiln_placed));
    walk_settings(level, layer->settings);
    walk_settings(level, layer->attributes);
    const uint32_t last =
        kiln_cell(level, layer, (int32_t)(layer->width - 1), (int32_t)(layer->height - 1));
    for (uint32_t step = 0; step < 4; step++) {
        const kiln_tile_source source = kiln_layer_tile(level, layer, step == 0 ? last : step);
        touch(source.tileset, source.tileset != NULL ? sizeof *source.tileset : 0);
        walk_settings(level, source.settings);
        walk_settings(level, source.attributes);
    }
}

static void walk_tileset(const kiln_level *level, const kiln_tileset *tileset) {
    touch_text(kiln_level_text(level, tileset->name));
    touch_text(kiln_level_text(level, tileset->image));
    walk_settings(level, tileset->settings);
    walk_settings(level, tileset->attributes);
    const kiln_tile_info *tiles = kiln_tileset_tiles(level, tileset);
    touch(tiles, tileset->tiles.count * sizeof *tiles);
    for (uint32_t i = 0; i < some(tileset->tiles.count); i++) {
        walk_settings(level, tiles[i].settings);
        walk_settings(level, tiles[i].attributes);
        walk_tile(level, (kiln_tile_source){tileset, tiles[i].index, tiles[i].settings,
                                            tiles[i].attributes});
    }
}

static void walk_entity(const kiln_level *level, const kiln_entity *entity) {
    touch_text(kiln_level_text(level, entity->type_name));
    touch(kiln_entity_points(level, entity), entity->points.count * sizeof(kiln_point));
    if (entity->layer != KILN_NO_INDEX) {
        touch(&level->layers[entity->layer], sizeof(kiln_layer));
    }
    walk_settings(level, entity->settings);
    walk_settings(level, entity->attributes);
}

kiln_status walk_level(const void *data, size_t size) {
    kiln_level level;
    const kiln_status status = kiln_level_open(&level, data, size);
    if (status == KILN_OK) {
        touch_text(kiln_level_text(&level, level.info->name));
        walk_settings(&level, level.info->settings);
        walk_settings(&level, level.info->attributes);
    }
    for (uint32_t i = 0; i < some(level.layer_count); i++) {
        walk_layer(&level, &level.layers[i]);
    }
    for (uint32_t i = 0; i < some(level.tileset_count); i++) {
        walk_tileset(&level, &level.tilesets[i]);
    }
    for (uint32_t i = 0; i < some(level.entity_count); i++) {
        walk_entity(&level, &level.entities[i]);
    }
    return status;
}

kiln_status walk_classic(const void *data, size_t size) {
    static const uint8_t types[] = {0, 1, 2, 3, 4, 5, 6};
    kiln_classic level;
    const kiln_status status = kiln_classic_open(&level, data, size, types, sizeof types);
    static const char *const names[] = KILN_CLASSIC_LAYER_NAMES;
    for (size_t i = 0; i < KILN_CLASSIC_LAYER_COUNT; i++) {
        touch(kiln_classic_layer_named(&level, names[i]),
              (size_t)level.width * level.height * sizeof(uint16_t));
    }
    for (const kiln_classic_entity *entity = level.first; entity != NULL;
         entity = kiln_classic_next(&level, entity)) {
        for (uint32_t id = 0; id <= sizeof types; id++) {
            const uint32_t count = kiln_classic_setting(&level, entity, id, 0).count;
            touch_text(kiln_string(kiln_classic_setting(&level, entity, id, count - 1), ""));
        }
    }
    return status;
}

kiln_status walk_texture(const void *data, size_t size) {
    kiln_texture texture;
    const kiln_status status = kiln_texture_open(&texture, data, size);
    if (kiln_gx_tlut_format(&texture) > 2) {
        abort();
    }
    for (uint32_t i = 0; i < some(texture.tile_count); i++) {
        const uint32_t tile = texture.tile_count - 1 - i;
        const void *palette = kiln_palette(&texture, tile);
        touch(palette, palette != NULL ? texture.info->palette_bytes : 0);
        (void)kiln_n64_bank(&texture, tile);
        for (uint32_t level = 0; level < texture.level_count; level++) {
            const kiln_mip *mip = &texture.levels[level];
            touch(kiln_texels(&texture, tile, level), mip->bytes);
            const size_t rgba_size = (size_t)mip->width * mip->height * 4;
            uint8_t *rgba = malloc(rgba_size);
            if (rgba == NULL || !kiln_decode(&texture, tile, level, rgba, rgba_size)) {
                abort();
            }
            free(rgba);
        }
    }
    return status;
}

kiln_status walk_terrain(const void *data, size_t size) {
    kiln_terrain terrain;
    const kiln_status status = kiln_terrain_open(&terrain, data, size);
    if (status == KILN_OK) {
        touch(terrain.heights, kiln_terrain_index(&terrain, -1, -1) + (size_t)1);
        touch(terrain.colours, (size_t)terrain.width * terrain.height);
        touch(terrain.palette, KILN_TERRAIN_PALETTE_BYTES);
        touch(kiln_terrain_rgb(&terrain, INT32_MIN, INT32_MAX), 3);
    }
    return status;
}

static void walk_entries(const kiln_pack *pack) {
    for (uint32_t i = 0; i < some(pack->entry_count); i++) {
        const kiln_pack_entry *entry = &pack->entries[i];
        const kiln_pack_entry *found = kiln_pack_find(pack, kiln_pack_name(pack, entry));
        touch(found, found != NULL ? sizeof *found : 0);
        const void *stored = kiln_pack_data(pack, entry);
        touch(stored, stored != NULL ? entry->stored_size : 0);
        const size_t room = entry->size <= MOST_UNPACKED_BYTES ? entry->size : 0;
        void *buffer = room != 0 ? malloc(room) : NULL;
        (void)kiln_unpack(entry, stored, buffer, room);
        free(buffer);
    }
}

kiln_status walk_pack(const void *data, size_t size) {
    kiln_pack pack;
    const kiln_status status = kiln_pack_open(&pack, data, size);
    walk_entries(&pack);
    return status;
}

kiln_status walk_pack_index(const void *data, size_t size) {
    kiln_pack pack;
    const kiln_status status = kiln_pack_open_index(&pack, data, size);
    walk_entries(&pack);
    return status;
}
