/* Small scenes for the tests of lib/view. */
#ifndef TESTS_VIEW_SUPPORT_H
#define TESTS_VIEW_SUPPORT_H

#include "kiln_view.h"
#include "support.h"

#define CELLS(count) ((kiln_fixed)((count)*KILN_ONE))

static inline void *test_memory(size_t size) {
    return arena_alloc(&test_job()->arena, size, 1);
}

static inline void set_cell(const kiln_scene *scene, kiln_plane_id id, uint32_t x, uint32_t y,
                            uint16_t value) {
    ((uint16_t *)scene->planes[id].cells)[y * scene->width + x] = value;
}

/* Floor tile 1 under ceiling tile 2, with no walls. */
static inline kiln_scene open_scene(uint32_t width, uint32_t height) {
    kiln_classic level = {.width = width, .height = height};
    for (uint32_t id = 0; id < KILN_PLANE_COUNT; id++) {
        uint16_t *cells = test_memory(sizeof *cells * width * height);
        for (uint32_t i = 0; i < width * height; i++) {
            cells[i] = (uint16_t)((id == KILN_PLANE_FLOOR) + 2 * (id == KILN_PLANE_CEILING));
        }
        level.layers[id] = cells;
    }
    kiln_scene scene;
    ck_assert_int_eq(kiln_scene_from_classic(&scene, &level, 64), KILN_OK);
    scene.light_is_rgba5551 = true;
    return scene;
}

/* The same, with wall tile 3 in its outermost cells. */
static inline kiln_scene room_scene(uint32_t width, uint32_t height) {
    const kiln_scene scene = open_scene(width, height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
                set_cell(&scene, KILN_PLANE_WALLS, x, y, 3);
                set_cell(&scene, KILN_PLANE_FLOOR, x, y, 0);
                set_cell(&scene, KILN_PLANE_CEILING, x, y, 0);
            }
        }
    }
    return scene;
}

static inline kiln_visibility new_visibility(const kiln_scene *scene) {
    const size_t size = kiln_visibility_bytes(scene);
    kiln_visibility visibility;
    ck_assert_int_eq(kiln_visibility_init(&visibility, scene, test_memory(size), size), KILN_OK);
    return visibility;
}

#endif
