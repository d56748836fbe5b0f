/* A level or a terrain that the loader accepts, through all of lib/view. */
#include <stdlib.h>

#include "kiln_view.h"
#include "loader/walk.h"

enum {
    SIDE = 16,
    MOST_BITMAP_BYTES = 1 << 16
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const kiln_sky sky = {0};

static void view_scene(kiln_scene *scene, const kiln_canvas *canvas, kiln_angle angle) {
    static const uint8_t texels[4 * 2 * 3 * 4] = {0};
    const kiln_sheet sheet = {.tile_count = 4, .tile_width = 2, .tile_height = 3, .rgba = texels};
    scene->sheets = &sheet;
    scene->sheet_count = 1;
    const kiln_camera camera = {.x = (kiln_fixed)scene->width * (KILN_ONE / 2),
                                .y = (kiln_fixed)scene->height * (KILN_ONE / 2),
                                .angle = angle};
    kiln_render_scene(canvas, scene, &camera, &sky);

    const size_t bitmap_size = kiln_visibility_bytes(scene);
    void *bitmap = bitmap_size <= MOST_BITMAP_BYTES ? malloc(bitmap_size) : NULL;
    void *batches = malloc(kiln_draw_bytes(3));
    kiln_visibility visibility;
    kiln_draw_list list;
    if (kiln_visibility_init(&visibility, scene, bitmap, bitmap_size) == KILN_OK &&
        kiln_draw_init(&list, batches, kiln_draw_bytes(3)) == KILN_OK) {
        kiln_look_with_all_rays(&visibility, scene, &camera);
        const uint32_t expected = visibility.cell_count;
        kiln_look(&visibility, scene, &camera);
        kiln_draw_scene(&list, scene, &visibility, &camera);
        kiln_draw_sort(&list);
        if (visibility.cell_count != expected || kiln_draw_cost(&list, scene).uploads > 3) {
            abort();
        }
    }
    free(bitmap);
    free(batches);
    scene->sheets = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t pixels[SIDE * SIDE * 4];
    kiln_fixed depths[SIDE * SIDE];
    const kiln_canvas canvas = {SIDE, SIDE, pixels, depths};
    void *copy = exact_copy(data, size);
    kiln_level level;
    kiln_scene scene;
    kiln_terrain terrain;
    if (kiln_level_open(&level, copy, size) == KILN_OK &&
        kiln_scene_from_level(&scene, &level) == KILN_OK) {
        view_scene(&scene, &canvas, (kiln_angle)level.info->header.crc32);
    } else if (kiln_terrain_open(&terrain, copy, size) == KILN_OK) {
        kiln_render_terrain(&canvas, &terrain, &(kiln_voxel_view){.fog = true}, &sky);
    }
    free(copy);
    return 0;
}
