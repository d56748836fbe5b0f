/* A 2D frame as a draw list: rectangles of texels, in runs that each use one page.
 *
 *     kiln_flat_begin(&list, &bundle, &(kiln_flat_view){.x = x, .y = y, .time_ms = now});
 *     kiln_flat_add(&list, &bundle, &(kiln_flat_sprite){GAME_SPRITE_HERO, .x = 40, .y = 96});
 *     kiln_flat_end(&list);
 *     ... hand the list to a port, or to kiln_flat_render() ...
 *
 * Runs are ordered so that a page is uploaded as seldom as the picture allows, and tiles behind
 * opaque ones are left out. The list is the same on every machine.
 *
 * A call that cannot draw something leaves it out, draws the rest, and says why: KILN_MISSING for a
 * tile or sprite that is not in the bundle, and KILN_NO_ROOM once the list is full.
 */
#ifndef KILN_FLAT_H
#define KILN_FLAT_H

#include "kiln_bundle.h"
#include "kiln_camera.h"

#ifdef __cplusplus
extern "C" {
#endif

#define KILN_FLAT_MAX_SIDE 4096u

/* What a port reads */

/* One texel a pixel, and wholly on the screen. Its texels start at u, v. They are width x height,
 * or with KILN_FLIP_DIAGONAL height x width: exchange x and y first, and then flip. */
typedef struct kiln_rect {
    const struct kiln_rect *next; /* in its run, or NULL */
    uint16_t x, y;
    uint16_t width, height;
    uint16_t u, v;
    uint16_t flips; /* KILN_FLIP_X, _Y and _DIAGONAL */
} kiln_rect;

/* Scaled or turned, and perhaps partly off the screen. The corners are in subpixels, and are where
 * the top-left, top-right, bottom-right and bottom-left corners of its texels go. */
typedef struct kiln_patch {
    const struct kiln_patch *next; /* in its run, or NULL */
    int32_t x[4], y[4];
    uint16_t u, v;
    uint16_t width, height; /* in texels */
} kiln_patch;

/* A run's flags. */
enum {
    KILN_RUN_UPLOAD = 1,  /* the run before it leaves other texels loaded */
    KILN_RUN_TLUT = 2,    /* or another palette than page->tlut */
    KILN_RUN_CUT_OUT = 4, /* it has transparent texels */
    KILN_RUN_BLENDED = 8, /* it has translucent ones, or its colour is translucent */
    KILN_RUN_TINTED = 16, /* its colour is not opaque white */
    KILN_RUN_FLIPPED = 32 /* some of its rectangles are flipped */
};

typedef struct kiln_run {
    const struct kiln_run *next; /* or NULL */
    const kiln_page *page;
    const kiln_rect *rects; /* one of these two is NULL */
    const kiln_patch *patches;
    uint32_t count;  /* of them; at least 1 */
    uint32_t colour; /* multiplies the texels */
    uint32_t flags;
} kiln_run;

typedef struct kiln_flat_list {
    const kiln_run *runs; /* the first to draw; NULL if there is none, and until kiln_flat_end() */
    uint32_t width, height;      /* of the screen */
    kiln_status status;          /* the first of this frame that was not KILN_OK */
    struct kiln_flat_work *work; /* in the caller's memory */
} kiln_flat_list;

/* What a game calls */

/* Enough for a frame of so many rectangles, in all but the most broken-up of frames. `kiln show
 * --report` gives the bytes that a level's worst frame takes. */
size_t kiln_flat_bytes(uint32_t rectangles);

/* For a screen of 1 to KILN_FLAT_MAX_SIDE pixels each way. `memory` is aligned to 8 bytes. */
kiln_status kiln_flat_init(kiln_flat_list *list, uint32_t width, uint32_t height, void *memory,
                           size_t size);

/* What the game has changed of a layer. Zeroed, it is as in the editor. */
typedef struct kiln_layer_change {
    const uint16_t *cells; /* the game's own copy of the cells */
    const uint8_t *flips;  /* and of the flips */
    int32_t x, y;          /* moves it, in pixels */
    uint32_t colour;       /* multiplies it, unless 0 */
    bool is_hidden;
    bool is_shown; /* though it is hidden in the editor */
} kiln_layer_change;

typedef struct kiln_flat_view {
    int32_t x, y;     /* the level's pixel at the screen's top-left corner */
    uint32_t time_ms; /* for animated tiles and entities */

    const kiln_layer_change *layers; /* NULL, or one for each layer of the level */
    const bool *hidden_entities;     /* NULL, or one for each entity */
    bool hides_typed_entities;       /* since the game draws those itself */
    bool without_parallax;
} kiln_flat_view;

/* Starts a frame with what the view shows of the bundle's level, if it has one. */
kiln_status kiln_flat_begin(kiln_flat_list *list, const kiln_bundle *bundle,
                            const kiln_flat_view *view);

typedef struct kiln_flat_sprite {
    uint32_t animation; /* an id from the pack's header */
    uint32_t time_ms;   /* since `frame` began */
    uint32_t frame;
    int32_t x, y; /* of its pivot, in the level's pixels */

    uint32_t flips;              /* KILN_FLIP_X, _Y and _DIAGONAL, about the pivot */
    kiln_fixed scale_x, scale_y; /* 0 is KILN_ONE */
    kiln_angle angle;            /* clockwise, after the flips and the scale */
    uint32_t colour;             /* multiplies it, unless 0 */

    /* The layer of the level that it is drawn just after, and moves with. With NULL it is in front
     * of all but the foreground layers. Later sprites of one layer are in front of earlier ones. */
    const kiln_layer *layer;
    bool is_on_screen; /* x and y are the screen's pixels, and it is in front of everything */
} kiln_flat_sprite;

/* The bundle need not be the one that the frame began with. */
kiln_status kiln_flat_add(kiln_flat_list *list, const kiln_bundle *bundle,
                          const kiln_flat_sprite *sprite);

/* Draws what an entity shows in the editor, as a sprite of its layer, moved by so many pixels. */
kiln_status kiln_flat_add_entity(kiln_flat_list *list, uint32_t entity, int32_t x, int32_t y);

/* Orders the runs. Returns list->status. */
kiln_status kiln_flat_end(kiln_flat_list *list);

typedef struct kiln_flat_cost {
    uint32_t uploads, upload_bytes; /* of texels */
    uint32_t palette_uploads;
    uint32_t runs;
    uint32_t rectangles; /* patches included */
    uint32_t pixels;     /* drawn, transparent ones too; stops at UINT32_MAX */
    uint32_t list_bytes; /* the memory that the list needs for this frame */
} kiln_flat_cost;

/* Of a list that has been ended. */
kiln_flat_cost kiln_flat_measure(const kiln_flat_list *list);

/* Draws a list in software, over list->width x height pixels as kiln_decode gives them, with
 * straight alpha. Rows start `pitch` bytes apart. */
void kiln_flat_render(const kiln_flat_list *list, uint8_t *rgba, size_t pitch);

#ifdef __cplusplus
}
#endif

#endif
