/* Terrain for a CPU with a small cache. The ground is drawn from near to far in patches, of 16
 * columns by 16 steps. Whichever way the camera faces, a patch's samples share lines of the
 * cache: with the next column when it looks along y, and with the next step when it looks along x.
 * A patch's texels take whole lines too, in rows and in GX's blocks. No texel is written
 * twice, and there is no table of fogged colours to push the terrain out.
 */
#include "kiln_voxel.h"

#include "kiln_paint.h"
#include "kiln_voxel_limits.h"

#define PATCH_COLUMNS 16
#define PATCH_STEPS 16
#define BLOCK 4U
#define FOG_BITS 5
#define FULL_FOG (1U << FOG_BITS)

/* Rows have 12 bits of fraction. A height of 1 takes at most the tallest frame's, so that 255 of
 * them fit. */
#define ROW 4096
#define STEEPEST ((uint32_t)KILN_VOXEL_MAX_SIDE * ROW)
#define FAR_BELOW (256 * (int32_t)STEEPEST)

/* Inlined, the inner loop loses its registers to the loops round it. */
#ifdef __GNUC__
#define OUT_OF_LINE __attribute__((noinline))
#else
#define OUT_OF_LINE
#endif

/* A spread colour has green in the top half of a word. That leaves FOG_BITS free above each
 * channel, so one multiplication scales all three. */
typedef struct packing {
    uint32_t green_levels, green_shift, blue_shift; /* red has 5 bits at the top of the texel */
    uint32_t mask, ones;                            /* of the channels, and of their lowest bits */
    uint32_t alpha;
} packing;

static const packing rgba5551 = {31, 22, 1, 0x07C0F83E, 0x00400802, 1};
static const packing rgb565 = {63, 21, 0, 0x07E0F81F, 0x00200801, 0};

/* Each channel is rounded up if its fraction, out of 255, is at least 255 less `bias`. */
static uint32_t spread(const packing *pack, uint32_t red, uint32_t green, uint32_t blue,
                       uint32_t bias) {
    return (red * 31 + bias) / 255 << 11 |
           (green * pack->green_levels + bias) / 255 << pack->green_shift |
           (blue * 31 + bias) / 255 << pack->blue_shift;
}

static uint32_t spread_colour(const packing *pack, uint32_t colour, uint32_t bias) {
    return spread(pack, kiln_channel(colour, 0), kiln_channel(colour, 1), kiln_channel(colour, 2),
                  bias);
}

static inline uint16_t texel_of(uint32_t colour, uint32_t alpha) {
    return (uint16_t)(colour | colour >> 16 | alpha);
}

typedef struct column {
    int32_t top; /* of what is drawn so far, in ROWs; INT32_MIN once it is full */
    uint32_t at; /* the index of that texel */
} column;

/* What all columns share at one distance. */
typedef struct step {
    uint32_t x, y;           /* under the next column, in 16.16, wrapping round */
    uint32_t next_x, next_y; /* from each column to the next */
    int32_t ground;          /* where a height of 0 shows, in ROWs */
    uint32_t steepness;      /* the ROWs that a height of 1 takes */
    uint32_t clearness;      /* out of FULL_FOG */
    uint32_t haze;           /* the fog's share of a spread colour */
} step;

typedef struct flight {
    kiln_voxel_view view;
    kiln_terrain terrain;
    packing pack;
    uint16_t *texels;
    uint32_t width, height;
    uint32_t next_row, next_block; /* in texels: within four rows, and across four columns */
    uint32_t fog_colour;           /* spread */
    uint32_t palette[256];         /* spread */
    step steps[PATCH_STEPS];
    column columns[KILN_VOXEL_MAX_SIDE];
} flight;

static inline uint32_t row_start(const flight *path, uint32_t y) {
    return y / BLOCK * BLOCK * path->width + y % BLOCK * path->next_row;
}

/* Fills a column up to the row that holds `top`. */
static inline void raise_column(const flight *path, column *drawn, int32_t top, uint16_t texel) {
    const uint32_t last = top > 0 ? (uint32_t)top / ROW : 0;
    const uint32_t to_block_above = BLOCK * path->width - (BLOCK - 1) * path->next_row;
    uint32_t y = (uint32_t)drawn->top / ROW;
    do {
        drawn->at -= y % BLOCK != 0 ? path->next_row : to_block_above;
        path->texels[drawn->at] = texel;
    } while (--y > last);
    drawn->top = last != 0 ? (int32_t)last * ROW : INT32_MIN;
}

OUT_OF_LINE static void draw_patch(flight *path, column *first, const column *end,
                                   uint32_t step_count) {
    const kiln_terrain terrain = path->terrain;
    for (step *at = path->steps; at < path->steps + step_count; at++) {
        step here = *at;
        column *drawn = first;
        do {
            const uint32_t cell =
                kiln_terrain_index(&terrain, (int32_t)(here.x >> 16), (int32_t)(here.y >> 16));
            const int32_t top = here.ground - (int32_t)(terrain.heights[cell] * here.steepness);
            here.x += here.next_x;
            here.y += here.next_y;
            if (top < drawn->top) {
                const uint32_t mixed =
                    path->palette[terrain.colours[cell]] * at->clearness + at->haze;
                raise_column(path, drawn, top,
                             texel_of(mixed >> FOG_BITS & path->pack.mask, path->pack.alpha));
            }
        } while (++drawn != end);
        at->x = here.x;
        at->y = here.y;
    }
}

/* The leftmost column's ray, and the gap between columns, at distance 1, in 8.24. */
typedef struct rays {
    int32_t x, y;
    int32_t next_x, next_y;
} rays;

static uint32_t along(int32_t ray, uint32_t z) {
    return (uint32_t)((int64_t)ray * (int32_t)z / 256);
}

static step step_at(const flight *path, const rays *sight, uint32_t z) {
    const kiln_voxel_view *view = &path->view;
    const uint32_t rows = view->scale * ROW / z;
    const uint32_t steepness = rows < STEEPEST ? rows : STEEPEST;
    const int64_t ground =
        (int64_t)view->camera.z * (int32_t)steepness / KILN_ONE + (int64_t)view->horizon * ROW;
    const uint32_t depth = view->fog ? z * 256 / view->distance : 0;
    const uint32_t fog = (depth * depth + 1024) >> (16 - FOG_BITS);
    const step made = {(uint32_t)view->camera.x + along(sight->x, z),
                       (uint32_t)view->camera.y + along(sight->y, z),
                       along(sight->next_x, z),
                       along(sight->next_y, z),
                       ground < 0 ? -1 : (int32_t)(ground < FAR_BELOW ? ground : FAR_BELOW),
                       steepness,
                       FULL_FOG - fog,
                       path->fog_colour * fog + path->pack.ones * (FULL_FOG / 2)};
    return made;
}

static void draw_ground(flight *path) {
    for (size_t i = 0; i < 256; i++) {
        const uint8_t *rgb = path->terrain.palette + 3 * i;
        path->palette[i] = spread(&path->pack, rgb[0], rgb[1], rgb[2], 127);
    }
    const kiln_fan fan = kiln_fan_of(&path->view.camera, path->width);
    const kiln_direction leftmost = kiln_fan_direction(&fan, 0);
    const rays sight = {(int32_t)(leftmost.x * 256 / fan.columns),
                        (int32_t)(leftmost.y * 256 / fan.columns), fan.right_x * 512 / fan.columns,
                        fan.right_y * 512 / fan.columns};
    const uint32_t gap = (uint32_t)fan.spread / 8 / path->width; /* in 4096ths of a cell */

    for (uint32_t z = 1; z <= path->view.distance;) {
        uint32_t count = 0;
        for (; count < PATCH_STEPS && z <= path->view.distance; z += 1 + z * gap / 4096) {
            path->steps[count++] = step_at(path, &sight, z);
        }
        for (uint32_t x = 0; x < path->width; x += PATCH_COLUMNS) {
            const uint32_t end = x + PATCH_COLUMNS < path->width ? x + PATCH_COLUMNS : path->width;
            draw_patch(path, path->columns + x, path->columns + end, count);
        }
    }
}

/* Dithered, since five bits would show the sky as bands. */
static void draw_sky(const flight *path, const kiln_sky *sky) {
    static const uint8_t biases[2][2] = {{32, 159}, {223, 96}};
    int32_t lowest = 0;
    for (uint32_t x = 0; x < path->width; x++) {
        lowest = path->columns[x].top > lowest ? path->columns[x].top : lowest;
    }
    for (uint32_t y = 0; y < (uint32_t)lowest / ROW; y++) {
        const uint32_t colour =
            kiln_sky_colour(sky, (int32_t)y, path->view.horizon, (int32_t)path->height);
        uint16_t pair[2];
        for (uint32_t i = 0; i < 2; i++) {
            pair[i] =
                texel_of(spread_colour(&path->pack, colour, biases[y % 2][i]), path->pack.alpha);
        }
        uint32_t at = row_start(path, y);
        for (uint32_t x = 0; x < path->width; x++) {
            if ((int32_t)y * ROW < path->columns[x].top) {
                path->texels[at] = pair[x % 2];
            }
            at += x % BLOCK != BLOCK - 1 ? 1 : path->next_block - (BLOCK - 1);
        }
    }
}

static bool is_drawable(const kiln_voxel_frame *frame) {
    const bool has_whole_blocks = (frame->width | frame->height) % BLOCK == 0;
    return frame->width - 1 < KILN_VOXEL_MAX_SIDE && frame->height - 1 < KILN_VOXEL_MAX_SIDE &&
           (frame->format == KILN_N64_RGBA16 ||
            (frame->format == KILN_GX_RGB565 && has_whole_blocks));
}

kiln_status kiln_render_terrain_frame(const kiln_voxel_frame *frame, const kiln_terrain *terrain,
                                      const kiln_voxel_view *view, const kiln_sky *sky) {
    if (!is_drawable(frame)) {
        return KILN_UNSUPPORTED;
    }
    if (frame->texels == NULL) {
        return KILN_NO_ROOM;
    }
    const bool has_blocks = frame->format == KILN_GX_RGB565;
    flight path;
    path.view = kiln_voxel_settle(view, frame->width);
    path.terrain = *terrain;
    path.pack = has_blocks ? rgb565 : rgba5551;
    path.texels = frame->texels;
    path.width = frame->width;
    path.height = frame->height;
    path.next_row = has_blocks ? BLOCK : frame->width;
    path.next_block = has_blocks ? BLOCK * BLOCK : BLOCK;
    path.fog_colour = spread_colour(&path.pack, sky->horizon, 127);
    for (uint32_t x = 0; x < path.width; x++) {
        path.columns[x].top = (int32_t)path.height * ROW;
        path.columns[x].at =
            row_start(&path, path.height) + x / BLOCK * path.next_block + x % BLOCK;
    }
    if (terrain->heights != NULL) {
        draw_ground(&path);
    }
    draw_sky(&path, sky);
    return KILN_OK;
}
