/* Draws each shot with Tiny3D and in software; or, when timed, counts its cycles. */
#include <malloc.h>

#include "kiln_t3d.h"
#include "rom.h"
#include "stage_shots.h"

enum {
    WIDTH = 320,
    HEIGHT = 240,
    MOST_QUADS = 1024
};

static surface_t screen;
static surface_t depth;
static kiln_t3d port;

static void start_port(uint32_t quads) {
    static void *memory;
    rspq_wait();
    free(memory);
    memory = memalign(16, kiln_t3d_bytes(quads));
    REQUIRE(kiln_t3d_init(&port, memory, kiln_t3d_bytes(quads)));
}

static void draw_both(const stage_shot_t *shot, uint32_t number, const kiln_canvas *canvas) {
    stage_dress(shot, false);
    kiln_render_stage(canvas, stage_make(shot));
    data_cache_hit_writeback(canvas->rgba, WIDTH * HEIGHT * 4);
    const surface_t software = surface_make_linear(canvas->rgba, FMT_RGBA32, WIDTH, HEIGHT);
    rom_save("software", number, &software);

    start_port((shot->flags & SHOT_LITTLE_MEMORY) != 0 ? 0 : MOST_QUADS);
    stage_dress(shot, true);
    rdpq_attach(&screen, &depth);
    rdpq_clear(RGBA32(255, 0, 255, 255));
    REQUIRE(kiln_t3d_draw_stage(&port, stage_make(shot)));
    rdpq_detach_wait();
    rom_save("port", number, &screen);
}

static void time_frame(const stage_shot_t *shot, uint32_t number) {
    rdpq_attach(&screen, &depth);
    rspq_wait();
    const uint32_t start = rom_cycles();
    const kiln_stage *stage = stage_make(shot);
    const uint32_t made = rom_cycles();
    REQUIRE(kiln_t3d_draw_stage(&port, stage));
    const uint32_t sent = rom_cycles();
    rdpq_detach_wait();
    const kiln_cost cost = kiln_draw_cost(stage->list, stage->scene);
    debugf("timed %u %u %u %u %u\n", (unsigned)number, (unsigned)(made - start),
           (unsigned)(sent - made), (unsigned)cost.quads, (unsigned)cost.uploads);
}

int main(void) {
    const bool is_timed = rom_start();
    t3d_init((T3DInitParams){0});
    screen = surface_alloc(FMT_RGBA16, WIDTH, HEIGHT);
    depth = surface_alloc(FMT_RGBA16, WIDTH, HEIGHT);
    uint32_t count = 0;
    const stage_shot_t *shots = stage_shots_open(&count);
    assertf(shots != NULL, "the files of the stage do not open");
    if (is_timed) {
        stage_dress(shots, true);
        start_port(MOST_QUADS);
        for (uint32_t i = 0; i < count; i++) {
            if (stage_is_walkable(kiln_whole(shots[i].x), kiln_whole(shots[i].y))) {
                time_frame(&shots[i], i);
            }
        }
        rom_finish();
    }
    kiln_canvas canvas;
    const size_t size = kiln_canvas_bytes(WIDTH, HEIGHT);
    REQUIRE(kiln_canvas_init(&canvas, WIDTH, HEIGHT, memalign(16, size), size));
    for (uint32_t i = 0; i < count; i++) {
        draw_both(&shots[i], i, &canvas);
    }
    rom_finish();
}
