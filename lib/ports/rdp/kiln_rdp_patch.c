/* A patch is cut at its corners into bands of whole rows, each between two straight edges. The RDP
 * takes such a band as one triangle whose third edge has no length.
 *
 * The list means a pixel's centre, and the RDP samples its top-left corner. So all here is moved
 * by half a pixel.
 */
#include "kiln_rdp_commands.h"

#define COMMANDS_A_BAND 12
#define LEFT_EDGE_IS_MAJOR 0x800000U

/* The RDP's texel coordinates overflow not far past this. */
#define MOST_TEXELS 1000.0F

/* A centre that lies exactly between two texels takes the one to its right, or else below. */
#define NUDGE (1.0F / 2048)

typedef struct point {
    float x, y;
} point;

/* A value that grows evenly over the screen. */
typedef struct slope {
    float at_origin, across, down;
} slope;

typedef struct outline {
    point corners[4];
    slope s, t;
    float width; /* of the screen */
} outline;

typedef struct edge {
    float x, step; /* in a band's first row, and from row to row */
} edge;

static float held(float value, float least, float most) {
    if (value < least) {
        return least;
    }
    return value > most ? most : value;
}

static uint32_t fixed(float value) {
    return (uint32_t)(int32_t)(value * 65536);
}

/* A texel coordinate has five more bits of fraction than an edge. */
static uint32_t fixed_texels(float value) {
    return fixed(held(value, -MOST_TEXELS, MOST_TEXELS) * 32);
}

static float value_at(const slope *value, const outline *shape, float x, float y) {
    const point origin = shape->corners[0];
    return value->at_origin + value->across * (x - origin.x) + value->down * (y - origin.y);
}

/* Whole parts and fractions go in commands of their own, two apart. */
static void put_pair(uint64_t *at, float s, float t) {
    const uint32_t high = fixed_texels(s);
    const uint32_t low = fixed_texels(t);
    at[0] = kiln_rdp_words((high & 0xFFFF0000U) | low >> 16, 0);
    at[2] = kiln_rdp_words(high << 16 | (low & 0xFFFF), 0);
}

static void put_band(kiln_rdp_buffer *buffer, const outline *shape, uint32_t top, uint32_t bottom,
                     edge left, edge right) {
    kiln_rdp_need(buffer, COMMANDS_A_BAND);
    uint64_t *at = buffer->next;
    buffer->next += COMMANDS_A_BAND;
    const slope *s = &shape->s;
    const slope *t = &shape->t;
    at[0] = kiln_rdp_command(KILN_RDP_TEXTURE_TRIANGLE, LEFT_EDGE_IS_MAJOR | bottom << 2,
                             bottom << 18 | top << 2);
    at[1] = at[3] = kiln_rdp_words(fixed(right.x), fixed(right.step));
    at[2] = kiln_rdp_words(fixed(left.x), fixed(left.step));
    put_pair(at + 4, value_at(s, shape, left.x, (float)top),
             value_at(t, shape, left.x, (float)top));
    put_pair(at + 5, s->across, t->across);
    put_pair(at + 8, s->down + s->across * left.step, t->down + t->across * left.step);
    put_pair(at + 9, s->down, t->down);
}

/* -1 left of the screen, 0 on it, and 1 right of it. */
static int32_t zone_of(const outline *shape, edge side, uint32_t rows_down) {
    const float x = side.x + side.step * (float)rows_down;
    return (x > shape->width) - (x < 0);
}

/* For how many of so many rows an edge stays in its first zone. */
static uint32_t rows_in_zone(const outline *shape, edge side, uint32_t rows) {
    const int32_t zone = zone_of(shape, side, 0);
    uint32_t inside = zone_of(shape, side, rows - 1) == zone ? rows : 1;
    while (inside < rows && zone_of(shape, side, inside) == zone) {
        inside++;
    }
    return inside;
}

/* An edge that is off the screen follows its side instead, so that no number overflows. */
static edge on_screen(const outline *shape, edge side, uint32_t rows) {
    const bool slants = rows > 1 && zone_of(shape, side, 0) == 0;
    return (edge){held(side.x, 0, shape->width), slants ? side.step : 0};
}

static void draw_band(kiln_rdp_buffer *buffer, const outline *shape, uint32_t top,
                      uint32_t bottom) {
    edge sides[2];
    uint32_t found = 0;
    for (uint32_t i = 0; i < 4 && found < 2; i++) {
        const point from = shape->corners[i];
        const point to = shape->corners[(i + 1) % 4];
        if ((from.y <= (float)top) != (to.y <= (float)top)) {
            const float step = (to.x - from.x) / (to.y - from.y);
            sides[found++] = (edge){from.x + step * ((float)top - from.y), step};
        }
    }
    if (found < 2) {
        return;
    }
    const float middle = (float)(bottom - top - 1) / 2;
    const bool is_first_left =
        sides[0].x + sides[0].step * middle <= sides[1].x + sides[1].step * middle;
    edge left = sides[!is_first_left];
    edge right = sides[is_first_left];
    while (top < bottom) {
        const uint32_t rows = rows_in_zone(shape, right, rows_in_zone(shape, left, bottom - top));
        if (left.x <= shape->width && right.x >= 0) {
            put_band(buffer, shape, top, top + rows, on_screen(shape, left, rows),
                     on_screen(shape, right, rows));
        }
        left.x += left.step * (float)rows;
        right.x += right.step * (float)rows;
        top += rows;
    }
}

static slope slope_from(uint16_t texel, float across, float down) {
    const bool rises = across != 0 ? across > 0 : down > 0;
    return (slope){(float)texel + (rises ? NUDGE : -NUDGE), across, down};
}

/* False if the patch has no area. */
static bool find_outline(outline *shape, const kiln_patch *patch) {
    for (uint32_t i = 0; i < 4; i++) {
        shape->corners[i].x = (float)patch->x[i] / KILN_SUBPIXELS - 0.5F;
        shape->corners[i].y = (float)patch->y[i] / KILN_SUBPIXELS - 0.5F;
    }
    const point *corners = shape->corners;
    const point top = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    const point side = {corners[3].x - corners[0].x, corners[3].y - corners[0].y};
    const float area = top.x * side.y - top.y * side.x;
    if (area == 0) {
        return false;
    }
    const float s = (float)patch->width / area;
    const float t = (float)patch->height / area;
    shape->s = slope_from(patch->u, side.y * s, -side.x * s);
    shape->t = slope_from(patch->v, -top.y * t, top.x * t);
    return true;
}

/* The first row at or below a height. */
static uint32_t row_from(float y, uint32_t height) {
    const float on_screen = held(y, 0, (float)height);
    const int32_t row = (int32_t)on_screen;
    return (uint32_t)row + ((float)row < on_screen);
}

void kiln_rdp_encode_patch(kiln_rdp_buffer *buffer, const kiln_patch *patch, uint32_t width,
                           uint32_t height) {
    outline shape;
    shape.width = (float)width;
    if (!find_outline(&shape, patch)) {
        return;
    }
    /* Pieces have no border, so rounding at an edge must not reach a neighbour's texels. */
    kiln_rdp_need(buffer, 2);
    *buffer->next++ = kiln_rdp_command(KILN_RDP_SYNC_TILE, 0, 0);
    *buffer->next++ = kiln_rdp_command(
        KILN_RDP_SET_TILE_SIZE, kiln_rdp_corner(patch->u, patch->v),
        kiln_rdp_corner(patch->u + patch->width - 1U, patch->v + patch->height - 1U));

    uint32_t rows[4];
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t row = row_from(shape.corners[i].y, height);
        uint32_t at = i;
        for (; at > 0 && rows[at - 1] > row; at--) {
            rows[at] = rows[at - 1];
        }
        rows[at] = row;
    }
    for (uint32_t i = 0; i < 3; i++) {
        if (rows[i] < rows[i + 1]) {
            draw_band(buffer, &shape, rows[i], rows[i + 1]);
        }
    }
}
