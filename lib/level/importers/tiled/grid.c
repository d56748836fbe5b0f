/* Where each of Tiled's orientations puts a map's cells, and the plane that its objects lie in. */
#include <math.h>
#include <stdlib.h>

#include "level/importers/tiled/tiled.h"

static const field_t stagger_fields[] = {
    {"staggeraxis", "stagger_axis", FIELD_TEXT, 0, "y"},
    {"staggerindex", "stagger_index", FIELD_TEXT, 0, "odd"},
    {0},
};

static const field_t hexagon_fields[] = {
    {"hexsidelength", "hex_side", FIELD_INT, 0, NULL},
    {0},
};

static const field_t skew_fields[] = {
    {"skewx", "skew_x", FIELD_INT, 0, NULL},
    {"skewy", "skew_y", FIELD_INT, 0, NULL},
    {0},
};

static int64_t read_length(job_t *job, const json_t *map, const char *key) {
    return json_integer(job, json_member(map, key), INT32_MIN, INT32_MAX, 0);
}

/* Tiled 1.10.1 changed how a hexagon is rounded. A map is read as the Tiled that saved it drew it.
 */
static bool rounds_by_side(job_t *job, const json_t *map) {
    static const uint64_t changed[] = {1, 10, 1};
    const char *at = json_text(job, json_member(map, "tiledversion"), "");
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        char *end = NULL;
        const uint64_t part = strtoull(at, &end, 10);
        if (part != changed[i]) {
            return part > changed[i] && part < 2000; /* snapshots once gave their date */
        }
        at = end + (*end == '.');
    }
    return true;
}

/* Tiled works in whole pixels here, so a cell may be a pixel smaller than a tile. */
static void stagger(tiled_t *tiled, const json_t *map, int64_t side) {
    tiled_grid_t *grid = &tiled->grid;
    level_settings_t *attributes = &tiled->level->attributes;
    const bool by_columns =
        text_equal(json_text(tiled->job, json_member(map, "staggeraxis"), "y"), "x");
    const int64_t tile = by_columns ? grid->tile_width : grid->tile_height;
    const int64_t even = tile / 2 * 2;
    const int64_t cell = rounds_by_side(tiled->job, map) ? (tile - side) / 2 * 2 + side : even;
    const double step = floor((double)(cell + side) / 2);
    grid->column_step.x = by_columns ? step : (double)(grid->tile_width & ~1U);
    grid->row_step.y = by_columns ? (double)(grid->tile_height & ~1U) : step;
    intake_fields(&tiled->intake, map, stagger_fields, NULL, attributes);
    if (cell != even) {
        level_add_setting(tiled->arena, attributes, by_columns ? "cell_width" : "cell_height",
                          level_int(cell), tiled->level->place);
    }
}

void tiled_read_grid(tiled_t *tiled, const json_t *map) {
    job_t *job = tiled->job;
    tiled_grid_t *grid = &tiled->grid;
    level_settings_t *attributes = &tiled->level->attributes;
    grid->infinite = json_bool(job, json_member(map, "infinite"), false);
    grid->tile_width =
        (uint32_t)json_integer(job, json_require(job, map, "tilewidth"), 1, LEVEL_MOST_SIDE, 1);
    grid->tile_height =
        (uint32_t)json_integer(job, json_require(job, map, "tileheight"), 1, LEVEL_MOST_SIDE, 1);
    const double width = grid->tile_width;
    const double height = grid->tile_height;
    grid->column_step = (level_point_t){width, 0};
    grid->row_step = (level_point_t){0, height};
    const json_t *value = json_member(map, "orientation");
    const char *orientation = json_text(job, value, "orthogonal");
    if (text_equal(orientation, "isometric")) {
        grid->isometric = true;
        grid->column_step = (level_point_t){width / 2, height / 2};
        grid->row_step = (level_point_t){-width / 2, height / 2};
    } else if (text_equal(orientation, "oblique")) {
        grid->oblique = true;
        grid->column_step.y = (double)read_length(job, map, "skewy");
        grid->row_step.x = (double)read_length(job, map, "skewx");
        intake_fields(&tiled->intake, map, skew_fields, NULL, attributes);
    } else if (text_equal(orientation, "staggered")) {
        stagger(tiled, map, 0);
    } else if (text_equal(orientation, "hexagonal")) {
        stagger(tiled, map, read_length(job, map, "hexsidelength"));
        intake_fields(&tiled->intake, map, hexagon_fields, NULL, attributes);
    } else if (!text_equal(orientation, "orthogonal")) {
        job_warning(job, WARNING_UNKNOWN_FIELD, json_place(value),
                    "the orientation '%.40s' is not known, and is taken as orthogonal; it may come "
                    "from a newer editor",
                    orientation);
    }
}

level_point_t tiled_unproject(const tiled_grid_t *grid, level_point_t screen) {
    const level_point_t across = grid->column_step;
    const level_point_t down = grid->row_step;
    const double area = across.x * down.y - down.x * across.y;
    /* A skew can flatten the map to a line, and then no point in it is the right one. */
    if ((!grid->isometric && !grid->oblique) || area == 0) {
        return screen;
    }
    /* An isometric cell is as many units wide as it is pixels high. */
    const double cell_width = grid->isometric ? grid->tile_height : grid->tile_width;
    return (level_point_t){(screen.x * down.y - screen.y * down.x) * cell_width / area,
                           (screen.y * across.x - screen.x * across.y) * grid->tile_height / area};
}
