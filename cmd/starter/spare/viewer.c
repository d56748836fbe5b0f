/* The least of a game, for any levels: the pad moves the camera, and jump shows the next level. */
#include "game.h"
#include "platform.h"

#if GAME_LEVEL_COUNT == 0
#error "There is no level in assets."
#endif

static const kiln_bundle *bundle;
static kiln_flat_view view;
static uint32_t level, held_before;

void game_start(void) {
    bundle = platform_load_level(level);
    const kiln_box map = bundle->art.info != NULL ? bundle->art.info->bounds : (kiln_box){0};
    view = (kiln_flat_view){.x = map.left, .y = map.top};
}

void game_level_changed(void) {
}

void game_step(uint32_t held, uint32_t milliseconds) {
    const int32_t pixels = (int32_t)((view.time_ms % 4 + milliseconds) / 4); /* 250 a second */
    view.x += pixels * (((held & HELD_RIGHT) != 0) - ((held & HELD_LEFT) != 0));
    view.y += pixels * (((held & HELD_DOWN) != 0) - ((held & HELD_UP) != 0));
    view.time_ms += milliseconds;
    if ((held & ~held_before & HELD_JUMP) != 0) {
        level = level + 1 < GAME_LEVEL_COUNT ? level + 1 : 0;
        game_start();
    }
    held_before = held;
}

void game_draw(kiln_flat_list *list) {
    kiln_flat_begin(list, bundle, &view);
    kiln_flat_end(list);
}
