#include <math.h>
#include <string.h>

#include "base/text.h"
#include "level/scenery/layout.h"

enum {
    ENTITY_MARGIN = 16
};

orientation_t layout_orientation(const level_t *level) {
    static const char *const names[] = {"orthogonal", "oblique", "isometric", "staggered",
                                        "hexagonal"};
    for (orientation_t i = ORIENTATION_OBLIQUE; i <= ORIENTATION_HEXAGONAL; i++) {
        if (attribute_is(&level->attributes, "orientation", names[i])) {
            return i;
        }
    }
    return ORIENTATION_ORTHOGONAL;
}

/* Grids */

/* A kiln_grid in the level's own pixels. */
typedef struct lattice {
    patch_t steps;
    spot_t stagger, cell;
    uint32_t flags;
} lattice_t;

/* Tiled works these out in whole pixels, from a cell of even sides. */
static void stagger(lattice_t *lattice, const level_t *level, const level_layer_t *layer) {
    const level_settings_t *map = &level->attributes;
    const bool is_hexagonal = layout_orientation(level) == ORIENTATION_HEXAGONAL;
    const bool by_columns = attribute_is(map, "stagger_axis", "x");
    const double side = is_hexagonal ? attribute_number(map, "hex_side", 0) : 0;
    const double width = attribute_number(map, "cell_width", 2 * floor(lattice->cell.x / 2));
    const double height = attribute_number(map, "cell_height", 2 * floor(lattice->cell.y / 2));
    lattice->cell = (spot_t){width, height};
    lattice->steps.across = (spot_t){by_columns ? floor((width + side) / 2) : width, 0};
    lattice->steps.down = (spot_t){0, by_columns ? height : floor((height + side) / 2)};
    lattice->stagger = by_columns ? (spot_t){0, floor(height / 2)} : (spot_t){floor(width / 2), 0};
    const double first =
        attribute_number(&layer->attributes, by_columns ? "first_column" : "first_row", 0);
    const bool moves_even = (fmod(first, 2) == 0) == attribute_is(map, "stagger_index", "even");
    lattice->flags = (by_columns ? KILN_GRID_STAGGER_COLUMNS : 0U) |
                     (moves_even ? KILN_GRID_STAGGER_EVEN : 0U) |
                     (is_hexagonal ? KILN_GRID_HEXAGONAL : 0U);
}

static lattice_t lattice_of(const level_t *level, const level_layer_t *layer) {
    const level_settings_t *map = &level->attributes;
    const orientation_t orientation = layout_orientation(level);
    const double width = layer->tile_width;
    const double height = layer->tile_height;
    lattice_t lattice = {.steps = patch_of(layer->x, layer->y, width, height),
                         .cell = {width, height}};
    if (orientation == ORIENTATION_ISOMETRIC) {
        lattice.steps.corner.x +=
            floor(attribute_number(map, "rows", 0) * width / 2) - floor(width / 2);
        lattice.steps.across = (spot_t){width / 2, height / 2};
        lattice.steps.down = (spot_t){-width / 2, height / 2};
        lattice.flags = KILN_GRID_DIAGONALS;
    } else if (orientation >= ORIENTATION_STAGGERED) {
        stagger(&lattice, level, layer);
    } else {
        const char *order = attribute_text(map, "render_order");
        lattice.flags = (strstr(order, "left") != NULL ? KILN_GRID_LEFTWARDS : 0U) |
                        (strstr(order, "up") != NULL ? KILN_GRID_UPWARDS : 0U);
    }
    if (orientation == ORIENTATION_OBLIQUE) {
        lattice.steps.across.y = attribute_number(map, "skew_y", 0);
        lattice.steps.down.x = attribute_number(map, "skew_x", 0);
        lattice.steps.corner.x += lattice.steps.down.x; /* tiles stand on the bottom edge */
    }
    return lattice;
}

/* The nearest whole number from -most to most. Clears `fits` if that is not the nearest of all. */
static int32_t nearest(double value, int32_t most, bool *fits) {
    const double whole = floor(value + 0.5);
    if (!(fabs(whole) <= most)) {
        *fits = false;
        return whole < 0 ? -most : most;
    }
    return (int32_t)whole;
}

bool layout_grid(const level_t *level, const level_layer_t *layer, double scale, kiln_grid *grid) {
    const lattice_t lattice = lattice_of(level, layer);
    const double fine = scale * KILN_SUBPIXELS;
    const int32_t step = KILN_GRID_MAX_STEP * KILN_SUBPIXELS;
    bool fits = true;
    grid->x = nearest(lattice.steps.corner.x * fine, KILN_ART_MAX_REACH, &fits);
    grid->y = nearest(lattice.steps.corner.y * fine, KILN_ART_MAX_REACH, &fits);
    grid->across_x = nearest(lattice.steps.across.x * fine, step, &fits);
    grid->across_y = nearest(lattice.steps.across.y * fine, step, &fits);
    grid->down_x = nearest(lattice.steps.down.x * fine, step, &fits);
    grid->down_y = nearest(lattice.steps.down.y * fine, step, &fits);
    grid->stagger_x = nearest(lattice.stagger.x * fine, step, &fits);
    grid->stagger_y = nearest(lattice.stagger.y * fine, step, &fits);
    grid->cell_width =
        (uint32_t)nearest(fmax(lattice.cell.x, 0) * scale, KILN_GRID_MAX_STEP, &fits);
    grid->cell_height =
        (uint32_t)nearest(fmax(lattice.cell.y, 0) * scale, KILN_GRID_MAX_STEP, &fits);
    grid->flags = lattice.flags;
    return fits;
}

/* Tiles and pictures */

patch_t layout_fit(const tile_art_t *tile, patch_t box) {
    const cutting_t *cutting = &tile->cutting;
    if (cutting->image == NULL) {
        return box;
    }
    spot_t zoom = {box.across.x / cutting->width, box.down.y / cutting->height};
    if (tile->keeps_its_size) {
        zoom = (spot_t){1, 1};
    } else if (tile->keeps_its_shape) {
        zoom.x = zoom.y = fmin(zoom.x, zoom.y);
    }
    const double width = cutting->width * zoom.x;
    const double height = cutting->height * zoom.y;
    return patch_of(
        box.corner.x + (box.across.x - width) * (0.5 + tile->lean.x) + tile->offset.x * zoom.x,
        box.corner.y + (box.down.y - height) * (0.5 + tile->lean.y) + tile->offset.y * zoom.y,
        width, height);
}

bool layout_tile(const level_t *level, const level_layer_t *layer, const kiln_grid *grid,
                 const tile_art_t *own, const tile_art_t *shown, double scale,
                 kiln_picture *picture) {
    const cutting_t *sized = own->cutting.image != NULL ? &own->cutting : &shown->cutting;
    const double width = own->fills_cell ? layer->tile_width : sized->width;
    const double height = own->fills_cell ? layer->tile_height : sized->height;
    const patch_t box = layout_fit(shown, patch_of(0, 0, width, height));
    /* Tiled's larger tiles reach upwards, and other editors' down. */
    const double top = text_equal(level->editor, "Tiled") ? grid->cell_height - height * scale : 0;
    bool fits = true;
    *picture =
        (kiln_picture){.width = (uint16_t)nearest(fmax(box.across.x * scale, 1), UINT16_MAX, &fits),
                       .height = (uint16_t)nearest(fmax(box.down.y * scale, 1), UINT16_MAX, &fits),
                       .x = (int16_t)nearest(box.corner.x * scale, INT16_MAX, &fits),
                       .y = (int16_t)nearest(top + box.corner.y * scale, INT16_MAX, &fits)};
    return fits;
}

bool layout_shows(const level_t *level, const level_layer_t *layer) {
    /* Weltmeister's games load every layer, whatever was hidden while editing. */
    return (layer->flags & KILN_LAYER_VISIBLE) != 0 || text_equal(level->editor, "Weltmeister");
}

uint32_t layout_faded(uint32_t colour, double opacity) {
    return (colour & ~0xFFU) | (uint32_t)((colour & 0xFF) * fmin(fmax(opacity, 0), 1) + 0.5);
}

uint32_t layout_layer_colour(const level_layer_t *layer) {
    return layout_faded(attribute_colour(&layer->attributes, "tint", UINT32_MAX), layer->opacity);
}

placed_cutting_t layout_image_layer(shelf_t *shelf, const level_layer_t *layer) {
    const image_t *image = shelf_picture(shelf, &layer->attributes, "image", layer->place);
    if (image == NULL) {
        return (placed_cutting_t){0};
    }
    return (placed_cutting_t){cutting_of(image, 0, 0, image->width, image->height),
                              patch_of(layer->x, layer->y, image->width, image->height)};
}

placed_cutting_t layout_backdrop(shelf_t *shelf, level_layer_t *layer) {
    const level_settings_t *map = &shelf->level->attributes;
    const bool repeats = attribute_number(map, "background_repeat", 0) != 0;
    *layer = (level_layer_t){.kind = KILN_LAYER_IMAGE,
                             .flags = KILN_LAYER_VISIBLE |
                                      (repeats ? KILN_LAYER_REPEAT_X | KILN_LAYER_REPEAT_Y : 0U),
                             .parallax_x = 1,
                             .parallax_y = 1,
                             .opacity = 1,
                             .place = shelf->level->place};
    const image_t *image = shelf_picture(shelf, map, "background_image", shelf->level->place);
    if (image == NULL) {
        return (placed_cutting_t){0};
    }
    const double left = floor(attribute_item(map, "background_crop", 0, 0));
    const double top = floor(attribute_item(map, "background_crop", 1, 0));
    const double width =
        fmin(attribute_item(map, "background_crop", 2, INFINITY), image->width - left);
    const double height =
        fmin(attribute_item(map, "background_crop", 3, INFINITY), image->height - top);
    return (placed_cutting_t){cutting_of(image, left, top, width, height),
                              patch_of(attribute_item(map, "background_position", 0, 0),
                                       attribute_item(map, "background_position", 1, 0),
                                       width * attribute_item(map, "background_scale", 0, 1),
                                       height * attribute_item(map, "background_scale", 1, 1))};
}

/* Bounds */

#define NO_BOUNDS ((bounds_t){INFINITY, INFINITY, -INFINITY, -INFINITY})

static void take_in(bounds_t *bounds, patch_t patch) {
    for (uint32_t corner = 0; corner < 4; corner++) {
        const spot_t spot = patch_spot(patch, corner & 1, corner >> 1);
        *bounds = (bounds_t){fmin(bounds->left, spot.x), fmin(bounds->top, spot.y),
                             fmax(bounds->right, spot.x), fmax(bounds->bottom, spot.y)};
    }
}

bounds_t bounds_of(patch_t patch) {
    bounds_t bounds = NO_BOUNDS;
    take_in(&bounds, patch);
    return bounds;
}

/* The cells in and next to the corners are the furthest out, however they are staggered. */
static void take_in_grid(bounds_t *bounds, const level_t *level, const level_layer_t *layer) {
    const lattice_t lattice = lattice_of(level, layer);
    const uint32_t columns[] = {0, 1, layer->width - 2, layer->width - 1};
    const uint32_t rows[] = {0, 1, layer->height - 2, layer->height - 1};
    const kiln_grid parity = {.stagger_x = 1, .flags = lattice.flags};
    for (size_t i = 0; i < 16; i++) {
        const uint32_t column = columns[i % 4];
        const uint32_t row = rows[i / 4];
        if (column >= layer->width || row >= layer->height) {
            continue;
        }
        const double moves = (double)kiln_cell_corner(&parity, (int32_t)column, (int32_t)row).x;
        const spot_t corner = patch_spot(lattice.steps, column, row);
        patch_t cell =
            patch_of(corner.x + moves * lattice.stagger.x, corner.y + moves * lattice.stagger.y,
                     lattice.cell.x, lattice.cell.y);
        if (layout_orientation(level) == ORIENTATION_OBLIQUE) {
            cell = (patch_t){{corner.x - lattice.steps.down.x, corner.y},
                             lattice.steps.across,
                             lattice.steps.down};
        }
        take_in(bounds, cell);
    }
}

static bool is_empty(bounds_t bounds) {
    return !(bounds.left < bounds.right && bounds.top < bounds.bottom);
}

/* What the editor calls the map, whether or not a layer covers it. */
static void take_in_map(bounds_t *bounds, const level_t *level) {
    const level_settings_t *map = &level->attributes;
    const double sides[] = {attribute_number(map, "columns", 0), attribute_number(map, "rows", 0),
                            attribute_number(map, "tile_width", 0),
                            attribute_number(map, "tile_height", 0)};
    bool has_grid = attribute_number(map, "infinite", 0) == 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        has_grid = has_grid && sides[i] >= 1 && sides[i] <= LEVEL_MOST_SIDE;
    }
    if (has_grid) {
        take_in_grid(bounds, level,
                     &(level_layer_t){.width = (uint32_t)sides[0],
                                      .height = (uint32_t)sides[1],
                                      .tile_width = (uint32_t)sides[2],
                                      .tile_height = (uint32_t)sides[3]});
    }
}

bounds_t layout_bounds(const level_t *level) {
    const level_settings_t *map = &level->attributes;
    const double width = attribute_number(map, "width", 0);
    const double height = attribute_number(map, "height", 0);
    if (width >= 1 && height >= 1) {
        return (bounds_t){0, 0, width, height}; /* LDtk crops its layers to the level */
    }
    bounds_t bounds = NO_BOUNDS;
    bounds_t repeated = NO_BOUNDS;
    take_in_map(&bounds, level);
    for (size_t i = 0; i < level->layers.count; i++) {
        const level_layer_t *layer = &level->layers.items[i];
        const bool repeats = (layer->flags & (KILN_LAYER_REPEAT_X | KILN_LAYER_REPEAT_Y)) != 0;
        take_in_grid(repeats ? &repeated : &bounds, level, layer);
    }
    if (!is_empty(bounds) || !is_empty(repeated)) {
        return is_empty(bounds) ? repeated : bounds;
    }
    take_in(&bounds, patch_of(0, 0, 0, 0));
    for (size_t i = 0; i < level->entities.count; i++) {
        take_in(&bounds, layout_entity_box(level, &level->entities.items[i]));
    }
    return (bounds_t){bounds.left, bounds.top, bounds.right + ENTITY_MARGIN,
                      bounds.bottom + ENTITY_MARGIN};
}
