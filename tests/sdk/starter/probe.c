/* Linked into the starter with ld's --wrap. For every tenth frame it logs the camera, the time and
 * the hero's place, and hands over the pixels that the port drew.
 */
#ifdef N64
#include "kiln_rdpq.h"
#define say debugf
#else
#include <stdio.h>

#include "kiln_ogc.h"
#define say SYS_Report
#endif

static kiln_flat_view view;
static kiln_flat_sprite hero;
static unsigned frames;

kiln_status __real_kiln_flat_begin(kiln_flat_list *, const kiln_bundle *, const kiln_flat_view *);
kiln_status __wrap_kiln_flat_begin(kiln_flat_list *list, const kiln_bundle *bundle,
                                   const kiln_flat_view *given) {
    view = *given;
    return __real_kiln_flat_begin(list, bundle, given);
}

kiln_status __real_kiln_flat_add(kiln_flat_list *, const kiln_bundle *, const kiln_flat_sprite *);
kiln_status __wrap_kiln_flat_add(kiln_flat_list *list, const kiln_bundle *bundle,
                                 const kiln_flat_sprite *sprite) {
    hero = sprite->is_on_screen ? hero : *sprite;
    return __real_kiln_flat_add(list, bundle, sprite);
}

static void say_view(kiln_status status) {
    say("view %u %d %d %d %u %d %d\n", frames, status, (int)view.x, (int)view.y,
        (unsigned)view.time_ms, (int)hero.x, (int)hero.y);
}

#ifdef N64

kiln_status __real_kiln_rdpq_draw_flat(kiln_rdpq *, const surface_t *, const kiln_flat_list *);
kiln_status __wrap_kiln_rdpq_draw_flat(kiln_rdpq *port, const surface_t *screen,
                                       const kiln_flat_list *list) {
    const kiln_status status = __real_kiln_rdpq_draw_flat(port, screen, list);
    if (frames == 0) {
        extern void (*rdpq_trace)(void); /* libdragon sets it while it validates */
        debug_init_isviewer();
        say("validating %d\n", rdpq_trace != NULL);
    }
    if (++frames % 10 == 0) {
        rspq_wait();
        say("@frame seen%u %u 320 240 2\n", frames, (unsigned)PhysicalAddr(screen->buffer));
        say_view(status != KILN_OK ? status : list->status);
    }
    return status;
}

#else

static void say_pixels(uint16_t left, uint16_t y) {
    char digits[32 * 6 + 1];
    for (uint16_t x = 0; x < 32; x++) {
        GXColor colour;
        GX_PeekARGB(2 * (left + x), 2 * y, &colour);
        snprintf(digits + 6 * x, 7, "%02x%02x%02x", colour.r, colour.g, colour.b);
    }
    say("pixels %u %s\n", frames, digits);
}

kiln_status __real_kiln_ogc_draw_flat(const kiln_flat_list *);
kiln_status __wrap_kiln_ogc_draw_flat(const kiln_flat_list *list) {
    const kiln_status status = __real_kiln_ogc_draw_flat(list);
    if (++frames % 10 == 0) {
        GX_DrawDone();
        for (uint16_t i = 0; i < 240 * 10; i++) {
            say_pixels(i % 10 * 32, i / 10);
        }
        say_view(status != KILN_OK ? status : list->status);
    }
    return status;
}

#endif
