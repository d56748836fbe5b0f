/* Why halving misses nothing, not even a pillar. Say that two rays stop at the same cell, T. A cell
 * that a ray between them crosses, and that neither of them does, lies wholly between the two, and
 * so within the convex hull of T and the camera. That hull narrows all the way from T, and all
 * cells are the same size: no other fits in it. So the rays between cross only cells that are
 * marked already and are open, and stop at T too.
 *
 * For this to hold at an open edge of the map, a ray stops at the first cell outside it, as at a
 * wall; and two rays that leave by different cells are halved like any others.
 *
 * Nor need a ray start from the camera. Rays that head into one quadrant are, after n steps, all on
 * one diagonal of cells, in order. While two are less than a cell apart along it, a ray between
 * them is in the cell of one or the other. In the open, that spares most of the steps.
 */
#include "kiln_visibility.h"

#include "kiln_internal.h"
#include "kiln_ray.h"

/* Fewer steps than this are quicker than the divisions that would skip them. */
#define FEWEST_SKIPPED 8

typedef struct look {
    kiln_visibility *visibility;
    const kiln_scene *scene;
    kiln_fan fan;
    uint32_t width, height; /* that both the scene and the bitmap have */
} look;

/* A ray that has been cast. */
typedef struct stop {
    int32_t column;
    int32_t x, y;
    int32_t open_steps; /* before the one that stopped it */
} stop;

size_t kiln_visibility_bytes(const kiln_scene *scene) {
    return (size_t)((scene->width + 31) / 32) * scene->height * sizeof(uint32_t);
}

kiln_status kiln_visibility_init(kiln_visibility *visibility, const kiln_scene *scene, void *memory,
                                 size_t size) {
    memset(visibility, 0, sizeof *visibility);
    if (memory == NULL || size < kiln_visibility_bytes(scene)) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % sizeof(uint32_t) != 0) {
        return KILN_MISALIGNED;
    }
    memset(memory, 0, kiln_visibility_bytes(scene));
    visibility->columns = KILN_VIEW_COLUMNS;
    visibility->bits = memory;
    visibility->row_words = (scene->width + 31) / 32;
    visibility->width = scene->width;
    visibility->height = scene->height;
    return KILN_OK;
}

static void clear(kiln_visibility *visibility) {
    for (uint32_t y = visibility->top; y < visibility->bottom; y++) {
        for (uint32_t word = visibility->left / 32; word * 32 < visibility->right; word++) {
            visibility->bits[y * visibility->row_words + word] = 0;
        }
    }
    visibility->left = visibility->top = visibility->right = visibility->bottom = 0;
    visibility->cell_count = visibility->ray_count = 0;
    visibility->sky = false;
}

static bool is_inside(const look *view, int32_t x, int32_t y) {
    return (uint32_t)x < view->width && (uint32_t)y < view->height;
}

static inline void mark(const look *view, int32_t x, int32_t y, bool open) {
    kiln_visibility *visibility = view->visibility;
    uint32_t *word = &visibility->bits[(uint32_t)y * visibility->row_words + (uint32_t)x / 32];
    const uint32_t bit = (uint32_t)1 << (uint32_t)x % 32;
    if ((*word & bit) == 0) {
        *word |= bit;
        visibility->cell_count++;
        if (open && kiln_scene_cell(view->scene, KILN_PLANE_CEILING, x, y) == 0) {
            visibility->sky = true;
        }
    }
}

/* Stretches a pair of bounds over a coordinate, or as near to it as `size` lets them. */
static void include(uint32_t *first, uint32_t *past, int32_t coordinate, uint32_t size) {
    const uint32_t inside = (uint32_t)kiln_clamp(coordinate, 0, (int32_t)size - 1);
    *first = inside < *first ? inside : *first;
    *past = inside >= *past ? inside + 1 : *past;
}

/* `skipped` steps are known to cross only open cells that are marked. */
static stop cast(const look *view, int32_t column, int32_t skipped) {
    kiln_visibility *visibility = view->visibility;
    kiln_ray ray = kiln_ray_start(&view->fan, kiln_fan_direction(&view->fan, column));
    if (skipped != 0) {
        kiln_ray_skip(&ray, skipped);
    }
    int32_t open_steps = skipped - 1;
    for (bool open = true; open;) {
        kiln_ray_step(&ray);
        open_steps++;
        if (!is_inside(view, ray.x, ray.y)) {
            visibility->sky = true;
            break;
        }
        open = kiln_scene_cell(view->scene, KILN_PLANE_WALLS, ray.x, ray.y) == 0;
        mark(view, ray.x, ray.y, open);
    }
    visibility->ray_count++;
    include(&visibility->left, &visibility->right, ray.x, view->width);
    include(&visibility->top, &visibility->bottom, ray.y, view->height);
    const stop end = {column, ray.x, ray.y, open_steps};
    return end;
}

static int64_t magnitude(int64_t value) {
    return value < 0 ? -value : value;
}

/* How many steps of any ray between two others lead only to open cells of theirs. */
static int32_t steps_covered(const look *view, stop left, stop right) {
    const int32_t open = left.open_steps < right.open_steps ? left.open_steps : right.open_steps;
    if (open < FEWEST_SKIPPED) {
        return 0;
    }
    const kiln_direction a = kiln_fan_direction(&view->fan, left.column);
    const kiln_direction b = kiln_fan_direction(&view->fan, right.column);
    if ((a.x < 0) != (b.x < 0) || (a.y < 0) != (b.y < 0)) {
        return 0;
    }
    /* They are a cell apart after this far along x and y together. Step n is at most n + 1 away. */
    const int64_t parting = (magnitude(a.x) + magnitude(a.y)) * (magnitude(b.x) + magnitude(b.y)) /
                            (magnitude(a.x * b.y - a.y * b.x) + 1);
    if (parting <= FEWEST_SKIPPED) {
        return 0;
    }
    return parting <= open ? (int32_t)parting - 1 : open;
}

static void halve(const look *view, stop left, stop right) {
    if (right.column - left.column > 1 && (left.x != right.x || left.y != right.y)) {
        const stop middle =
            cast(view, (left.column + right.column) / 2, steps_covered(view, left, right));
        halve(view, left, middle);
        halve(view, middle, right);
    }
}

/* Marks the camera's own cell. Returns false if it is outside the scene. */
static bool begin(look *view, kiln_visibility *visibility, const kiln_scene *scene,
                  const kiln_camera *camera) {
    view->visibility = visibility;
    view->scene = scene;
    const bool columns_fit = visibility->columns - 1 < KILN_VIEW_MAX_COLUMNS;
    view->fan = kiln_fan_of(camera, columns_fit ? visibility->columns : KILN_VIEW_COLUMNS);
    view->width = scene->width < visibility->width ? scene->width : visibility->width;
    view->height = scene->height < visibility->height ? scene->height : visibility->height;
    clear(visibility);

    const int32_t x = kiln_whole(camera->x);
    const int32_t y = kiln_whole(camera->y);
    if (!is_inside(view, x, y)) {
        visibility->sky = true;
        return false;
    }
    visibility->left = (uint32_t)x;
    visibility->top = (uint32_t)y;
    visibility->right = visibility->left + 1;
    visibility->bottom = visibility->top + 1;
    mark(view, x, y, true);
    return true;
}

void kiln_look(kiln_visibility *visibility, const kiln_scene *scene, const kiln_camera *camera) {
    look view;
    if (begin(&view, visibility, scene, camera)) {
        const stop left = cast(&view, 0, 0);
        halve(&view, left, cast(&view, view.fan.columns - 1, 0));
    }
}

void kiln_look_with_all_rays(kiln_visibility *visibility, const kiln_scene *scene,
                             const kiln_camera *camera) {
    look view;
    if (begin(&view, visibility, scene, camera)) {
        for (int32_t column = 0; column < view.fan.columns; column++) {
            cast(&view, column, 0);
        }
    }
}
