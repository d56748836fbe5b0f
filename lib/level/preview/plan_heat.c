/* Each walkable cell, coloured and numbered by the most uploads that a frame from it needs. */
#include "level/preview/plan.h"

#include "base/text.h"

enum {
    HEAT_ALPHA = 150
};

/* Blue, green, yellow and red, from 0 to `span`. */
static rgba_t heat_colour(uint32_t heat, uint32_t span) {
    static const rgba_t stops[] = {
        {30, 70, 255, 0}, {0, 200, 90, 0}, {255, 225, 0, 0}, {255, 0, 0, 0}, {255, 0, 0, 0}};
    const uint32_t along = span != 0 ? heat * 3 * 256 / span : 0;
    const rgba_t from = stops[along / 256];
    const rgba_t to = stops[along / 256 + 1];
    const uint32_t part = along % 256;
    return (rgba_t){(uint8_t)((from.r * (256 - part) + to.r * part) / 256),
                    (uint8_t)((from.g * (256 - part) + to.g * part) / 256),
                    (uint8_t)((from.b * (256 - part) + to.b * part) / 256), HEAT_ALPHA};
}

static patch_t footprint_of(const grid_t *grid, const kiln_plane *plane, const viewpoint_t *at) {
    return grid_footprint(grid, (int32_t)at->cell_x - (int32_t)plane->x,
                          (int32_t)at->cell_y - (int32_t)plane->y);
}

/* A frame round the cell, and the two edges of the view. */
static void mark_worst(sketch_t *sketch, patch_t cell, double degrees) {
    sketch_outline(sketch, SKETCH_WHITE, cell);
    for (int32_t side = -1; side <= 1; side += 2) {
        const kiln_angle angle = angle_of_degrees(degrees + 45 * side);
        sketch_line(sketch, SKETCH_WHITE, patch_spot(cell, 0.5, 0.5),
                    patch_spot(cell, 0.5 + 2.0 * kiln_cos(angle) / KILN_ONE,
                               0.5 + 2.0 * kiln_sin(angle) / KILN_ONE));
    }
}

void plan_draw_heat(plan_t *plan, const report_t *report) {
    sketch_t *sketch = &plan->sketch;
    kiln_plane_id id = KILN_PLANE_FLOOR;
    const level_layer_t *layer = art_scene_layer(plan->level, &id);
    const grid_t grid = grid_of(plan->level, layer);
    const kiln_plane *plane = &report->scene.planes[id];
    const uint32_t most = report->worst->cost.of[MEASURE_UPLOADS];
    arena_t *arena = &plan->art->job->arena;
    const spot_t label = sketch_label_size(sketch, text_format(arena, "%u", most));
    const bool has_numbers = label.x < grid.cell_width && label.y < grid.cell_height;
    uint32_t least = most;
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        const uint32_t uploads = report->viewpoints[i].cost.of[MEASURE_UPLOADS];
        least = uploads < least ? uploads : least;
    }
    for (size_t i = 0; i < report->viewpoint_count; i++) {
        const uint32_t uploads = report->viewpoints[i].cost.of[MEASURE_UPLOADS];
        const patch_t cell = footprint_of(&grid, plane, &report->viewpoints[i]);
        sketch_fill(sketch, heat_colour(uploads - least, most - least), cell);
        if (has_numbers && report->viewpoints[i].is_measured) {
            sketch_label(sketch, SKETCH_WHITE, patch_spot(cell, 0.5, 0.5),
                         text_format(arena, "%u", uploads));
        }
    }
    mark_worst(sketch, footprint_of(&grid, plane, report->worst), report->worst->degrees);
}
