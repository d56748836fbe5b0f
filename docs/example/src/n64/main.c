/* The game on the N64. Tiny3D draws the level. The CPU draws the flight at half the screen's size,
 * and the RDP doubles it.
 */
#include "fail.h"
#include "game.h"
#include "kiln_rdpq.h"
#include "memory.h"
#include "pad.h"

#define FLIGHT_WIDTH 160
#define FLIGHT_HEIGHT 120

static game state;

void fail(const char *what, const char *why) {
    assertf(false, "%s: %s", what, why);
    abort();
}

static void draw_flight(surface_t *screen) {
    /* Two, because the RDP may still be reading the last. */
    static uint16_t texels[2][FLIGHT_WIDTH * FLIGHT_HEIGHT] __attribute__((aligned(16)));
    static uint32_t next;
    next ^= 1;
    const kiln_voxel_frame frame = {texels[next], KILN_N64_RGBA16, FLIGHT_WIDTH, FLIGHT_HEIGHT};
    kiln_render_terrain_frame(&frame, &state.content.terrain, &state.flight, &flight_sky);
    data_cache_hit_writeback(frame.texels, sizeof texels[next]);

    const surface_t picture =
        surface_make_linear(frame.texels, FMT_RGBA16, FLIGHT_WIDTH, FLIGHT_HEIGHT);
    rdpq_attach(screen, NULL);
    rdpq_set_mode_standard();
    rdpq_tex_blit(&picture, 0, 0, &(rdpq_blitparms_t){.scale_x = 2, .scale_y = 2});
    rdpq_detach_show();
}

#ifdef WITH_TINY3D

#include "kiln_t3d.h"

#define MOST_QUADS 512

static kiln_t3d port;
static surface_t depth;

static void start_drawing(void) {
    t3d_init((T3DInitParams){0});
    const size_t size = kiln_t3d_bytes(MOST_QUADS);
    require(kiln_t3d_init(&port, memory_take(size), size), "Tiny3D");
    depth = surface_alloc(FMT_RGBA16, display_get_width(), display_get_height());
    kiln_rdpq_write_back(&state.content.tile_texture);
    kiln_rdpq_write_back(&state.content.sprite_texture);
}

static void draw(surface_t *screen) {
    if (state.flying) {
        draw_flight(screen);
        return;
    }
    rdpq_attach(screen, &depth);
    require(kiln_t3d_draw_stage(&port, world_look(&state.world)), "the level's tiles");
    rdpq_detach_show();
}

#else

static void start_drawing(void) {
    state.flying = true;
}

static void draw(surface_t *screen) {
    state.flying = true; /* there is nothing to change to */
    draw_flight(screen);
}

#endif

int main(void) {
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE);
    rdpq_init();
    pad_start();

    kiln_catalogue *catalogue = NULL;
    require(kiln_rdpq_open(&catalogue, "rom:/assets.pak"), "the pack");
    game_start(&state, catalogue, FLIGHT_HEIGHT);
    start_drawing();

    for (uint64_t last = get_ticks_us();;) {
        surface_t *screen = display_get();
        const controls pressed = pad_read();
        const uint64_t now = get_ticks_us();
        game_advance(&state, &pressed, now - last);
        last = now;
        draw(screen);
    }
}
