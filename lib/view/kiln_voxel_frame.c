/* Terrain for a CPU with a small cache. The screen is drawn in strips of eight columns, which march
 * together. Whichever way the camera faces, their samples then share lines of the cache: with each
 * other when it looks along y, and with the step before when it looks along x. A row of a strip is
 * one line of the N64's cache, and half a strip is a column of GX's blocks. No texel is written
 * twice, and there is no table of fogged colours to push the terrain out.
 */
#include "kiln_voxel.h"

#include "kiln_paint.h"
#include "kiln_voxel_limits.h"

#define STRIP 8
#define BLOCK 4U
#define FOG_BITS 5
#define FULL_FOG (1U << FOG_BITS)

/* Rows have 12 bits of fraction. A height of 1 takes at most the tallest frame's, so that 255 of
 * them fit. */
#define ROW 4096
#define STEEPEST ((uint32_t)KILN_VOXEL_MAX_SIDE * ROW)
#define FAR_BELOW (256 * (int32_t)STEEPEST)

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

typedef struct flight {
    kiln_voxel_view view;
    kiln_fan fan;
    kiln_terrain terrain;
    packing pack;
    uint16_t *texels;
    uint32_t width, height;
    uint32_t next_row, next_block; /* in texels: within four rows, and across four columns */
    uint32_t fog_colour;           /* spread */
    uint32_t fog_step;             /* a cell, where the whole distance is 1 << 24; 0 for none */
    uint32_t gap;                  /* between columns, at distance 1, in 16.16 */
    uint32_t palette[256];         /* spread */
    uint16_t skyline[KILN_VOXEL_MAX_SIDE]; /* how many rows of each column are left to the sky */
} flight;

static inline uint32_t row_start(const flight *path, uint32_t y) {
    return y / BLOCK * BLOCK * path->width + y % BLOCK * path->next_row;
}

static inline uint32_t column_start(const flight *path, uint32_t x) {
    return x / BLOCK * path->next_block + x % BLOCK;
}

typedef struct column {
    int32_t top; /* of what is drawn so far, in ROWs */
    uint32_t at; /* the index of that texel */
} column;

/* Fills a column up to the row that holds `top`. */
static inline void raise_column(const flight *path, column *drawn, int32_t top, uint16_t texel) {
    const uint32_t last = top > 0 ? (uint32_t)top / ROW : 0;
    const uint32_t to_block_above = BLOCK * path->width - (BLOCK - 1) * path->next_row;
    uint32_t y = (uint32_t)drawn->top / ROW;
    for (; y > last; y--) {
        drawn->at -= y % BLOCK != 0 ? path->next_row : to_block_above;
        path->texels[drawn->at] = texel;
    }
    drawn->top = last != 0 ? (int32_t)last * ROW : INT32_MIN;
}

/* Where a height of 0 shows, given the ROWs that a height of 1 takes. */
static int32_t ground_row(const kiln_voxel_view *view, uint32_t steepness) {
    const int64_t row =
        (int64_t)view->camera.z * (int32_t)steepness / KILN_ONE + (int64_t)view->horizon * ROW;
    return row < 0 ? -1 : (int32_t)(row < FAR_BELOW ? row : FAR_BELOW);
}

static void draw_strip(flight *path, uint32_t left) {
    const kiln_fan *fan = &path->fan;
    const kiln_terrain terrain = path->terrain;
    const kiln_direction direction = kiln_fan_direction(fan, (int32_t)left);
    const uint32_t forward_x = (uint32_t)(direction.x / fan->columns);
    const uint32_t forward_y = (uint32_t)(direction.y / fan->columns);
    const uint32_t right_x = (uint32_t)(2 * fan->right_x / fan->columns);
    const uint32_t right_y = (uint32_t)(2 * fan->right_y / fan->columns);
    const uint32_t count = path->width - left < STRIP ? path->width - left : STRIP;
    column columns[STRIP];
    for (uint32_t i = 0; i < count; i++) {
        columns[i].top = (int32_t)path->height * ROW;
        columns[i].at = row_start(path, path->height) + column_start(path, left + i);
    }

    for (uint32_t z = 1; z <= path->view.distance; z += 1 + (z * (path->gap >> 4) >> 12)) {
        const uint32_t rows = path->view.scale * ROW / z;
        const uint32_t steepness = rows < STEEPEST ? rows : STEEPEST;
        const int32_t ground = ground_row(&path->view, steepness);
        const uint32_t depth = z * path->fog_step >> 16;
        const uint32_t fog = (depth * depth + 1024) >> (16 - FOG_BITS);
        const uint32_t haze = path->fog_colour * fog + path->pack.ones * (FULL_FOG / 2);
        const uint32_t step_x = right_x * z;
        const uint32_t step_y = right_y * z;
        uint32_t x = (uint32_t)fan->x + forward_x * z;
        uint32_t y = (uint32_t)fan->y + forward_y * z;
        for (column *drawn = columns; drawn < columns + count; drawn++, x += step_x, y += step_y) {
            const uint32_t cell =
                kiln_terrain_index(&terrain, (int32_t)(x >> 16), (int32_t)(y >> 16));
            const int32_t top = ground - (int32_t)(terrain.heights[cell] * steepness);
            if (top < drawn->top) {
                const uint32_t mixed =
                    path->palette[terrain.colours[cell]] * (FULL_FOG - fog) + haze;
                raise_column(path, drawn, top,
                             texel_of(mixed >> FOG_BITS & path->pack.mask, path->pack.alpha));
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        path->skyline[left + i] = (uint16_t)(columns[i].top > 0 ? columns[i].top / ROW : 0);
    }
}

/* Dithered, since five bits would show the sky as bands. */
static void draw_sky(const flight *path, const kiln_sky *sky) {
    static const uint8_t biases[2][2] = {{32, 159}, {223, 96}};
    uint32_t lowest = 0;
    for (uint32_t x = 0; x < path->width; x++) {
        lowest = path->skyline[x] > lowest ? path->skyline[x] : lowest;
    }
    for (uint32_t y = 0; y < lowest; y++) {
        const uint32_t colour =
            kiln_sky_colour(sky, (int32_t)y, path->view.horizon, (int32_t)path->height);
        uint16_t pair[2];
        for (uint32_t i = 0; i < 2; i++) {
            pair[i] =
                texel_of(spread_colour(&path->pack, colour, biases[y % 2][i]), path->pack.alpha);
        }
        uint16_t *row = path->texels + row_start(path, y);
        for (uint32_t x = 0; x < path->width; x++) {
            if (y < path->skyline[x]) {
                row[column_start(path, x)] = pair[x % 2];
            }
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
    path.fan = kiln_fan_of(&view->camera, frame->width);
    path.terrain = *terrain;
    path.pack = has_blocks ? rgb565 : rgba5551;
    path.texels = frame->texels;
    path.width = frame->width;
    path.height = frame->height;
    path.next_row = has_blocks ? BLOCK : frame->width;
    path.next_block = has_blocks ? BLOCK * BLOCK : BLOCK;
    path.fog_colour = spread_colour(&path.pack, sky->horizon, 127);
    path.fog_step = view->fog ? ((uint32_t)1 << 24) / path.view.distance : 0;
    path.gap = 2 * (uint32_t)path.fan.spread / frame->width;

    if (terrain->heights == NULL) {
        path.view.distance = 0;
    }
    for (size_t i = 0; path.view.distance != 0 && i < 256; i++) {
        const uint8_t *rgb = terrain->palette + 3 * i;
        path.palette[i] = spread(&path.pack, rgb[0], rgb[1], rgb[2], 127);
    }
    for (uint32_t left = 0; left < frame->width; left += STRIP) {
        draw_strip(&path, left);
    }
    draw_sky(&path, sky);
    return KILN_OK;
}
