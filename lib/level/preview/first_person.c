#include "level/preview/first_person.h"

#include <string.h>

#include "kiln_render.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_HEIGHT = 240
};

typedef LIST(kiln_sheet) sheet_list_t;

/* For each tile number, whether the plane has it. */
static const bool *tiles_in(arena_t *arena, const kiln_plane *plane) {
    bool *used = ARENA_NEW(arena, bool, LEVEL_MOST_TILE + 1);
    for (size_t i = 0; i < (size_t)plane->width * plane->height; i++) {
        used[plane->cells[i]] = true;
    }
    return used;
}

static const uint8_t *texels_of(arena_t *arena, const stamp_t *stamp) {
    if (stamp->width == stamp->image->width) {
        return (const uint8_t *)image_row(stamp->image, stamp->y);
    }
    const image_t tile = image_new(arena, stamp->width, stamp->height);
    for (uint32_t y = 0; y < tile.height; y++) {
        memcpy(image_row(&tile, y), image_row(stamp->image, stamp->y + y) + stamp->x,
               tile.width * sizeof(rgba_t));
    }
    return (const uint8_t *)tile.pixels;
}

static stamp_t stamp_of(art_t *art, const level_layer_t *layer, uint32_t number) {
    const tile_art_t tile = shelf_tile(&art->shelf, layer->tilesets, number);
    return art_tile(art, &tile, number);
}

/* Each tile is a sheet of its own, since those of a collection differ in size. */
static void add_sheets(art_t *art, const kiln_scene *scene, kiln_plane_id plane,
                       sheet_list_t *sheets) {
    arena_t *arena = &art->job->arena;
    const level_layer_t *layer = art_plane_layer(art->level, plane);
    const bool *used = tiles_in(arena, &scene->planes[plane]);
    for (uint32_t tile = 1; layer != NULL && tile <= LEVEL_MOST_TILE; tile++) {
        const stamp_t stamp = used[tile] ? stamp_of(art, layer, tile) : (stamp_t){0};
        if (stamp.image != NULL) {
            *LIST_PUSH(arena, sheets) = (kiln_sheet){.first_tile = tile,
                                                     .tile_count = 1,
                                                     .tile_width = stamp.width,
                                                     .tile_height = stamp.height,
                                                     .planes = 1U << plane,
                                                     .rgba = texels_of(arena, &stamp)};
        }
    }
}

/* A light is the top-left pixel of its tile, or without that white. */
static void add_lights(art_t *art, kiln_scene *scene) {
    const level_layer_t *layer = art_plane_layer(art->level, KILN_PLANE_LIGHT);
    if (layer == NULL || scene->light_is_rgba5551) {
        return;
    }
    const bool *used = tiles_in(&art->job->arena, &scene->planes[KILN_PLANE_LIGHT]);
    uint32_t *colours = ARENA_NEW(&art->job->arena, uint32_t, LEVEL_MOST_TILE);
    for (uint32_t tile = 1; tile <= LEVEL_MOST_TILE; tile++) {
        const stamp_t stamp = used[tile] ? stamp_of(art, layer, tile) : (stamp_t){0};
        const rgba_t light =
            stamp.image != NULL ? image_row(stamp.image, stamp.y)[stamp.x] : SKETCH_WHITE;
        colours[tile - 1] =
            (uint32_t)light.r << 24 | (uint32_t)light.g << 16 | light.b * 256U | 0xFF;
    }
    scene->light_colours = colours;
    scene->light_colour_count = LEVEL_MOST_TILE;
}

static bool place_camera(const art_t *art, const kiln_scene *scene, preview_view_t view,
                         kiln_camera *camera) {
    const double x = (view.x - scene->left) / scene->cell_width;
    const double y = (view.y - scene->top) / scene->cell_height;
    if (!(x >= 0 && x < scene->width && y >= 0 && y < scene->height)) {
        return job_error(art->job, art->level->place,
                         "--view stands at %.10g,%.10g, outside the level, whose pixels run from "
                         "%d,%d to %.0f,%.0f",
                         view.x, view.y, scene->left, scene->top,
                         scene->left + (double)scene->width * scene->cell_width - 1,
                         scene->top + (double)scene->height * scene->cell_height - 1);
    }
    if (!kiln_scene_walkable(scene, (int32_t)x, (int32_t)y)) {
        job_warning(art->job, WARNING_VIEW_BLOCKED, art->level->place,
                    "--view stands in cell %d, %d, where one cannot walk; X and Y count pixels, "
                    "of which a cell has %ux%u",
                    (int32_t)x, (int32_t)y, scene->cell_width, scene->cell_height);
    }
    *camera = (kiln_camera){.x = (kiln_fixed)(x * KILN_ONE),
                            .y = (kiln_fixed)(y * KILN_ONE),
                            .angle = angle_of_degrees(view.degrees)};
    return true;
}

bool first_person_draw(art_t *art, kiln_scene *scene, preview_view_t view, image_t *picture) {
    static const kiln_sky sky = {0x3A6EC0FF, 0xB4D2F0FF, 0x101418FF};
    arena_t *arena = &art->job->arena;
    kiln_camera camera;
    if (!place_camera(art, scene, view, &camera)) {
        return false;
    }
    sheet_list_t sheets = {0};
    for (kiln_plane_id plane = KILN_PLANE_FLOOR; plane <= KILN_PLANE_CEILING; plane++) {
        add_sheets(art, scene, plane, &sheets);
    }
    scene->sheets = sheets.items;
    scene->sheet_count = (uint32_t)sheets.count;
    add_lights(art, scene);

    *picture = image_new(arena, SCREEN_WIDTH, SCREEN_HEIGHT);
    const kiln_canvas canvas = {SCREEN_WIDTH, SCREEN_HEIGHT, (uint8_t *)picture->pixels,
                                ARENA_NEW(arena, kiln_fixed, image_area(picture))};
    kiln_render_scene(&canvas, scene, &camera, &sky);
    return true;
}
