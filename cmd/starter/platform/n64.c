/* The Nintendo 64's main loop, on libdragon. With -DDEBUG it checks what the RDP is sent, and logs
 * the memory in use.
 */
#include <malloc.h>

#include "kiln_rdpq.h"
#include "platform.h"

static kiln_catalogue *catalogue;
static kiln_bundle *level;

static void require(kiln_status status) {
    assertf(status == KILN_OK, "%s", kiln_status_text(status));
}

const kiln_bundle *platform_load_level(uint32_t id) {
    kiln_rdpq_free(level);
    require(kiln_rdpq_load(&level, catalogue, id));
    return level;
}

static uint32_t held_by_buttons(bool left, bool right, bool up, bool down, bool jump) {
    return held_by_stick(100 * (right - left), 100 * (up - down)) | (jump ? HELD_JUMP : 0);
}

#if __has_include(<joypad.h>)
static uint32_t buttons_held(void) {
    joypad_poll();
    const joypad_inputs_t pad = joypad_get_inputs(JOYPAD_PORT_1);
    return held_by_stick(pad.stick_x, pad.stick_y) |
           held_by_buttons(pad.btn.d_left, pad.btn.d_right, pad.btn.d_up, pad.btn.d_down,
                           pad.btn.a);
}
#else /* an older libdragon */
#define joypad_init controller_init
static uint32_t buttons_held(void) {
    controller_scan();
    const struct SI_condat pad = get_keys_pressed().c[0];
    return held_by_stick(pad.x, pad.y) |
           held_by_buttons(pad.left, pad.right, pad.up, pad.down, pad.A);
}
#endif

int main(void) {
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE);
    joypad_init();
    rdpq_init();
#ifdef DEBUG
    debug_init_isviewer();
    rdpq_debug_start();
#endif

    static kiln_flat_list list;
    static kiln_rdpq port;
    const size_t list_size = kiln_flat_bytes(MOST_RECTANGLES);
    const size_t port_size = kiln_rdpq_bytes(MOST_RECTANGLES);
    require(kiln_flat_init(&list, SCREEN_WIDTH, SCREEN_HEIGHT, malloc(list_size), list_size));
    require(kiln_rdpq_init(&port, memalign(16, port_size), port_size));
    require(kiln_rdpq_open(&catalogue, "rom:/game.pak"));
    game_start();
#ifdef DEBUG
    debugf("memory %u\n", (unsigned)(PhysicalAddr(HEAP_START_ADDR) + mallinfo().uordblks));
#endif

    for (uint32_t before = TICKS_READ();;) {
        surface_t *screen = display_get();
        const uint32_t milliseconds = (TICKS_READ() - before) / TICKS_FROM_MS(1);
        before += milliseconds * TICKS_FROM_MS(1);
        game_step(buttons_held(), milliseconds);
        game_draw(&list);

        rdpq_attach(screen, NULL);
        rdpq_clear(color_from_packed32(background_of(level) | 255));
        rdpq_set_scissor(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT); /* clearing leaves it a little short */
        kiln_rdpq_draw_flat(&port, screen, &list);
        rdpq_detach_show();
    }
}
