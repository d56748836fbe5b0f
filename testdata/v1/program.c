/* A game written against version 1. It prints every field of the samples in the folder that it is
 * given, through the public API. Never edit it: if it stops compiling, or prints anything
 * else, a promise is broken.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "entities.h"
#include "kiln.h"
#include "kiln_declare.h"
#include "kiln_decode.h"
#include "kiln_gx_frame.h"
#include "kiln_unpack.h"
#include "kiln_view.h"

KILN_ENTITY(door, 16, 24)
KILN_SETTING(speed, float = 1.5, "Tiles a second")
KILN_COMMON_SETTING(name, string)

#define SHOW(value) printf(" %s=%.10g", #value, (double)(value))

static void require(kiln_status status) {
    if (status != KILN_OK) {
        printf("failed: %s\n", kiln_status_text(status));
        exit(EXIT_FAILURE);
    }
}

/* Valid until the next call. NULL if there is no such file. */
static const void *load(const char *folder, const char *name, size_t *size) {
    static uint8_t memory[4096 + KILN_ALIGNMENT];
    uint8_t *buffer = memory + (KILN_ALIGNMENT - (uintptr_t)memory % KILN_ALIGNMENT);
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    *size = fread(buffer, 1, 4096, file);
    fclose(file);
    printf("\n%s: %s", name, kiln_status_text(kiln_verify(buffer, *size)));
    return buffer;
}

static void show_value(const char *name, kiln_value value) {
    printf(" %s=", name);
    switch (value.type) {
    case KILN_TYPE_INT:
        printf("%ld", (long)kiln_int(value, 0));
        break;
    case KILN_TYPE_FLOAT:
        printf("%gf", (double)kiln_float(value, 0));
        break;
    case KILN_TYPE_BOOL:
        printf("%s", kiln_bool(value, false) ? "true" : "false");
        break;
    case KILN_TYPE_STRING:
        printf("'%s'", kiln_string(value, ""));
        break;
    case KILN_TYPE_COLOUR:
        printf("#%08lx", (unsigned long)kiln_colour(value, 0));
        break;
    case KILN_TYPE_ENTITY:
        printf("@%ld", kiln_reference(value) == KILN_NO_INDEX ? -1 : (long)kiln_reference(value));
        break;
    default:
        printf("%s", value.count == 0 ? "[]" : "null");
    }
}

static void show_settings(const kiln_level *level, kiln_range settings, kiln_range attributes) {
    const kiln_range bags[] = {settings, attributes};
    for (size_t bag = 0; bag < 2; bag++) {
        const kiln_setting_record *records = kiln_setting_records(level, bags[bag]);
        for (uint32_t i = 0; i < bags[bag].count; i++) {
            printf("\n    %s %u%s", bag == 0 ? "setting" : "attribute",
                   (unsigned)(records[i].tag >> KILN_TAG_ID_SHIFT),
                   (records[i].tag & KILN_TAG_IN_LIST) != 0 ? " item" : "");
            show_value(kiln_level_text(level, records[i].name),
                       kiln_setting_value(level, &records[i]));
        }
    }
}

static void show_layer(const kiln_level *level, const kiln_layer *l) {
    printf("\n  layer '%s'", kiln_level_text(level, l->name));
    SHOW(l->kind), SHOW(l->flags), SHOW(l->width), SHOW(l->height), SHOW(l->tile_width);
    SHOW(l->tile_height), SHOW(l->x), SHOW(l->y), SHOW(l->parallax_x), SHOW(l->parallax_y);
    SHOW(l->opacity), SHOW(l->tilesets.count);
    const uint8_t *flips = kiln_layer_flips(level, l);
    for (uint32_t i = 0; i < l->cells.count; i++) {
        const uint16_t tile = kiln_layer_cells(level, l)[i];
        const kiln_tile_source source = kiln_layer_tile(level, l, tile);
        printf("\n    cell %u flips %u is '%s' %u with %u+%u", tile, flips != NULL ? flips[i] : 0U,
               source.tileset != NULL ? kiln_level_text(level, source.tileset->name) : "",
               (unsigned)source.index, (unsigned)source.settings.count,
               (unsigned)source.attributes.count);
    }
    for (uint32_t i = 0; i < l->placed.count; i++) {
        const kiln_placed *p = &kiln_layer_placed(level, l)[i];
        printf("\n    placed");
        SHOW(p->x), SHOW(p->y), SHOW(kiln_placed_tile(p)), SHOW(kiln_placed_flips(p));
        SHOW(kiln_placed_alpha(p));
    }
    show_settings(level, l->settings, l->attributes);
}

static void show_tileset(const kiln_level *level, const kiln_tileset *t) {
    printf("\n  tileset '%s' in '%s'", kiln_level_text(level, t->name),
           kiln_level_text(level, t->image));
    SHOW(t->first_tile), SHOW(t->tile_count), SHOW(t->columns), SHOW(t->tile_width);
    SHOW(t->tile_height), SHOW(t->margin), SHOW(t->spacing);
    show_settings(level, t->settings, t->attributes);
    for (uint32_t i = 0; i < t->tiles.count; i++) {
        const kiln_tile_info *tile = &kiln_tileset_tiles(level, t)[i];
        printf("\n  its tile %u", (unsigned)tile->index);
        show_settings(level, tile->settings, tile->attributes);
    }
}

static void show_entity(const kiln_level *level, const kiln_entity *e) {
    printf("\n  entity '%s'", kiln_level_text(level, e->type_name));
    SHOW(e->type), SHOW(e->x), SHOW(e->y), SHOW(e->width), SHOW(e->height), SHOW(e->layer);
    for (uint32_t i = 0; i < e->points.count; i++) {
        const kiln_point *point = &kiln_entity_points(level, e)[i];
        SHOW(point->x), SHOW(point->y);
    }
    show_settings(level, e->settings, e->attributes);
    if (e->type == KILN_ENTITY_DOOR) {
        printf("\n    looked up");
        show_value("keys", kiln_setting(level, e->settings, "keys"));
        show_value("speed", kiln_setting_by_id(level, e->settings, KILN_SETTING_SPEED, 0));
        show_value("target", kiln_setting_item(level, e->settings, "target", 0));
    }
}

static void show_level(const char *folder, const char *name) {
    size_t size = 0;
    const void *file = load(folder, name, &size);
    kiln_level level;
    require(kiln_level_open(&level, file, size));
    printf(", named '%s'", kiln_level_text(&level, level.info->name));
    SHOW(level.info->schema_hash == KILN_SCHEMA_HASH);
    SHOW(kiln_cell(&level, kiln_layer_named(&level, "floor"), 2, 1));
    kiln_scene scene;
    SHOW(kiln_scene_from_level(&scene, &level) == KILN_WRONG_KIND);
    show_settings(&level, level.info->settings, level.info->attributes);
    for (uint32_t i = 0; i < level.layer_count; i++) {
        show_layer(&level, &level.layers[i]);
    }
    for (uint32_t i = 0; i < level.tileset_count; i++) {
        show_tileset(&level, &level.tilesets[i]);
    }
    for (uint32_t i = 0; i < level.entity_count; i++) {
        show_entity(&level, &level.entities[i]);
    }
}

static kiln_canvas new_canvas(void) {
    static uint32_t memory[8 * 8 * 2];
    kiln_canvas canvas;
    require(kiln_canvas_init(&canvas, 8, 8, memory, kiln_canvas_bytes(8, 8)));
    return canvas;
}

/* From the middle of the one open cell, a wall half a cell away fills the view. */
static void show_view(const kiln_classic *level) {
    kiln_scene scene;
    require(kiln_scene_from_classic(&scene, level, 64));
    kiln_sheet sheet;
    memset(&sheet, 0, sizeof sheet);
    sheet.tile_count = 300;
    sheet.tile_width = sheet.tile_height = 64;
    sheet.upload_bytes = 2080;
    scene.sheets = &sheet;
    scene.sheet_count = 1;
    kiln_camera camera;
    memset(&camera, 0, sizeof camera);
    camera.x = kiln_scene_x(&scene, 96);
    camera.y = kiln_scene_y(&scene, 32);
    camera.angle = KILN_DEGREES(0);
    camera.fov = KILN_DEGREES(60);

    static uint64_t memory[2][256];
    kiln_visibility seen;
    require(kiln_visibility_init(&seen, &scene, memory[0], kiln_visibility_bytes(&scene)));
    kiln_look(&seen, &scene, &camera);
    kiln_draw_list list;
    require(kiln_draw_init(&list, memory[1], kiln_draw_bytes(4)));
    require(kiln_draw_scene(&list, &scene, &seen, &camera));
    kiln_draw_sort(&list);
    const kiln_call call = kiln_key_unpack(list.keys[list.count - 1]);
    printf("\n  view");
    SHOW(kiln_visible(&seen, 0, 0)), SHOW(kiln_visible(&seen, 2, 0)), SHOW(seen.sky);
    SHOW(kiln_scene_walkable(&scene, 1, 0)), SHOW(kiln_draw_cost(&list, &scene).upload_bytes);
    SHOW(call.y), SHOW(call.length), SHOW(list.batches[call.batch].quads[0].face);

    const kiln_canvas canvas = new_canvas();
    const kiln_sky sky = {0x0000FFFF, 0x0000FFFF, 0x000000FF};
    kiln_render_scene(&canvas, &scene, &camera, &sky);
    SHOW((canvas.depth[4 * 8 + 4] + 512) / 1024 == KILN_ONE / 2 / 1024);
}

static void show_classic(const char *folder) {
    size_t size = 0;
    const void *file = load(folder, "classic.lvl", &size);
    kiln_classic level;
    require(kiln_classic_open(&level, file, size, kiln_schema_setting_types,
                              KILN_SCHEMA_SETTING_COUNT));
    SHOW(level.width), SHOW(level.height), SHOW(level.entity_count);
    SHOW(kiln_classic_layer_named(&level, "walls") == level.layers[KILN_CLASSIC_WALL]);
    for (size_t i = 0; i < KILN_CLASSIC_LAYER_COUNT; i++) {
        printf("\n  cells %u %u %u", level.layers[i][0], level.layers[i][1], level.layers[i][2]);
    }
    for (const kiln_classic_entity *e = level.first; e != NULL; e = kiln_classic_next(&level, e)) {
        printf("\n  %s at %u,%u", kiln_schema_type_names[e->type], e->x, e->y);
        for (uint32_t id = 1; id < KILN_SCHEMA_SETTING_COUNT; id++) {
            for (uint32_t n = 0; n < kiln_classic_setting(&level, e, id, 0).count; n++) {
                show_value(kiln_schema_setting_names[id], kiln_classic_setting(&level, e, id, n));
            }
        }
    }
    show_view(&level);
}

static void show_tile(const kiln_texture *t, uint32_t tile) {
    printf("\n  tile");
    SHOW(t->tiles[tile].delay_ms), SHOW(kiln_n64_bank(t, tile));
    SHOW((const uint8_t *)kiln_palette(t, tile) - t->palettes);
    SHOW((const uint8_t *)kiln_texels(t, tile, t->level_count - 1) - t->texels);
    for (uint32_t level = 0; level < t->level_count; level++) {
        uint8_t rgba[4 * 2 * 4];
        require(kiln_decode(t, tile, level, rgba, sizeof rgba) ? KILN_OK : KILN_NO_ROOM);
        printf("\n   ");
        for (uint32_t i = 0; i < t->levels[level].width * t->levels[level].height * 4; i++) {
            printf(i % 4 == 0 ? " %02x" : "%02x", rgba[i]);
        }
    }
}

static void show_texture(const char *folder, const char *name) {
    size_t size = 0;
    const void *file = load(folder, name, &size);
    if (file == NULL) {
        return;
    }
    kiln_texture t;
    require(kiln_texture_open(&t, file, size));
    SHOW(t.format), SHOW(kiln_format_code(&t)), SHOW(kiln_shape_of(t.format)->bits), SHOW(t.width);
    SHOW(t.height), SHOW(t.palette_entries);
    if (t.format == KILN_N64_CI4) {
        SHOW(kiln_n64_format(&t)), SHOW(kiln_n64_size(&t));
    } else if (t.format == KILN_GX_CI8) {
        SHOW(kiln_gx_tlut_format(&t));
    }
    const kiln_texture_record *i = t.info;
    printf("\n ");
    SHOW(i->tile_bytes), SHOW(i->palette_format), SHOW(i->palette_count), SHOW(i->palette_bytes);
    SHOW(i->palette_colours), SHOW(i->source_width), SHOW(i->source_height), SHOW(i->columns);
    SHOW(i->margin), SHOW(i->spacing);
    for (const kiln_mip *m = t.levels; m < t.levels + t.level_count; m++) {
        printf("\n  level");
        SHOW(m->width), SHOW(m->height), SHOW(m->offset), SHOW(m->bytes), SHOW(m->row_bytes);
        SHOW(m->n64_line), SHOW(m->n64_tmem), SHOW(m->n64_dxt), SHOW(m->n64_block);
    }
    for (uint32_t tile = 0; tile < t.tile_count; tile++) {
        show_tile(&t, tile);
    }
}

static void show_terrain(const char *folder) {
    size_t size = 0;
    const void *file = load(folder, "island.terrain", &size);
    kiln_terrain terrain;
    require(kiln_terrain_open(&terrain, file, size));
    SHOW(terrain.width), SHOW(terrain.height), SHOW(kiln_terrain_index(&terrain, -1, 2));
    printf("\n ");
    for (int32_t i = 0; i < 8; i++) {
        const uint8_t *rgb = kiln_terrain_rgb(&terrain, i % 4, i / 4);
        printf(" %u:%02x%02x%02x", kiln_terrain_height(&terrain, i % 4, i / 4), rgb[0], rgb[1],
               rgb[2]);
    }

    /* From high up, with the horizon at the bottom, all is sky. */
    kiln_voxel_view view;
    memset(&view, 0, sizeof view);
    view.camera.z = 300 * KILN_ONE;
    view.horizon = 8;
    view.distance = 20;
    const kiln_canvas canvas = new_canvas();
    const kiln_sky sky = {0x112233FF, 0x112233FF, 0x112233FF};
    kiln_render_terrain(&canvas, &terrain, &view, &sky);
    uint8_t texels[256];
    kiln_gx_frame(texels, canvas.rgba, canvas.width, canvas.height, (size_t)canvas.width * 4);
    printf("\n  frame of %u bytes: %02x %02x %02x %02x", (unsigned)kiln_gx_frame_size(8, 8),
           texels[0], texels[1], texels[32], texels[33]);
}

static void show_pack(const char *folder, const char *name) {
    size_t size = 0;
    const void *file = load(folder, name, &size);
    kiln_pack pack;
    kiln_pack index;
    require(kiln_pack_open(&pack, file, size));
    require(kiln_pack_open_index(&index, file, pack.info->index_size));
    for (const kiln_pack_entry *e = pack.entries; e < pack.entries + pack.entry_count; e++) {
        char contents[256] = "";
        const kiln_status status = kiln_unpack(e, kiln_pack_data(&pack, e), contents, 255);
        printf("\n  %s: %s, '%.3s'", kiln_pack_name(&pack, e), kiln_status_text(status),
               contents + 1);
        SHOW(e->method), SHOW(e->offset), SHOW(e->stored_size), SHOW(e->size);
        SHOW(kiln_pack_find(&index, kiln_pack_name(&pack, e)) == e);
    }
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : ".";
    printf("%s-endian", kiln_native_order() == KILN_BIG_ENDIAN ? "big" : "little");
    show_level(folder, "level.lvl");
    show_level(folder, "stacked.lvl");
    show_classic(folder);
    show_texture(folder, "frames.tex");
    show_texture(folder, "blocks.tex");
    show_terrain(folder);
    show_pack(folder, "lz4.pak");
    show_pack(folder, "deflate.pak");
    printf("\n");
    return EXIT_SUCCESS;
}
