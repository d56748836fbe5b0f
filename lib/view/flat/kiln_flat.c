/* A frame's strata and sprites, each into its pass. */
#include "kiln_flat_work.h"

/* No camera, sprite or parallax moves anything further, in pixels; so sums stay within 32 bits. */
#define MOST_SHIFT ((int64_t)1 << 27)

/* A repeating picture is drawn at most so often in a frame. */
#define MOST_COPIES 65536

/* For the tables of a frame: the level's pages and animations, the passes and the covers. */
#define SPARE_POINTERS 2048u

/* The depths of a stratum's pass, and of the sprites before and after it. */
enum {
    DEPTH_BEFORE,
    DEPTH_OWN,
    DEPTH_AFTER,
    DEPTHS_A_STRATUM
};

size_t kiln_flat_bytes(uint32_t rectangles) {
    const uint64_t bytes =
        sizeof(kiln_flat_work) +
        (KILN_FLAT_MAP_SIDE * KILN_FLAT_MAP_SIDE + SPARE_POINTERS) * sizeof(void *) +
        (uint64_t)rectangles * (sizeof(kiln_rect) + sizeof(kiln_flat_node) / 4);
    return bytes == (size_t)bytes ? (size_t)bytes : SIZE_MAX;
}

kiln_status kiln_flat_init(kiln_flat_list *list, uint32_t width, uint32_t height, void *memory,
                           size_t size) {
    *list = (kiln_flat_list){NULL, 0, 0, KILN_NO_ROOM, NULL};
    if (width - 1 >= KILN_FLAT_MAX_SIDE || height - 1 >= KILN_FLAT_MAX_SIDE) {
        return KILN_UNSUPPORTED;
    }
    if ((uintptr_t)memory % sizeof(void *) != 0) {
        return KILN_MISALIGNED;
    }
    uint32_t shift = 3;
    while (((width > height ? width : height) >> shift) + 2 > KILN_FLAT_MAP_SIDE) {
        shift++;
    }
    const uint32_t columns = (width >> shift) + 2;
    const uint32_t rows = (height >> shift) + 2;
    const size_t fixed = sizeof(kiln_flat_work) + (size_t)columns * rows * sizeof(void *);
    if (memory == NULL || size < fixed) {
        return KILN_NO_ROOM;
    }
    kiln_flat_work *work = memory;
    uint8_t *start = (uint8_t *)memory + fixed;
    uint8_t *end = (uint8_t *)memory + size / sizeof(void *) * sizeof(void *);
    *work = (kiln_flat_work){.low = start,
                             .high = end,
                             .start = start,
                             .end = end,
                             .width = (int32_t)width,
                             .height = (int32_t)height,
                             .map = (void *)(work + 1),
                             .map_shift = shift,
                             .map_columns = columns,
                             .map_rows = rows};
    *list = (kiln_flat_list){NULL, width, height, KILN_OK, work};
    return KILN_OK;
}

/* Ends a call. */
static kiln_status report(kiln_flat_list *list) {
    const kiln_status status = list->work->status;
    list->work->status = KILN_OK;
    list->status = list->status == KILN_OK ? status : list->status;
    return status;
}

static int32_t held(int64_t pixels) {
    if (pixels > MOST_SHIFT) {
        return (int32_t)MOST_SHIFT;
    }
    return (int32_t)(pixels > -MOST_SHIFT ? pixels : -MOST_SHIFT);
}

/* What a stratum's pixels gain on the screen, along one axis. */
static int32_t shift_of(int32_t camera, int32_t from_anchor, int32_t parallax, int32_t moved) {
    const int64_t lag = ((int64_t)KILN_ONE - parallax) * ((int64_t)held(camera) + from_anchor);
    return held(kiln_pixel_at(lag / (KILN_ONE / KILN_SUBPIXELS)) - camera + moved);
}

static const kiln_layer_change *change_of(const kiln_flat_work *work, const kiln_stratum *stratum) {
    static const kiln_layer_change none = {NULL, NULL, 0, 0, 0, false, false};
    return work->view.layers != NULL && stratum->layer != KILN_NO_INDEX
               ? &work->view.layers[stratum->layer]
               : &none;
}

static kiln_flat_sheet sheet_of(kiln_flat_work *work, const kiln_stratum *stratum) {
    const kiln_level *level = &work->bundle->level;
    const kiln_art_record *info = work->bundle->art.info;
    const kiln_flat_view *view = &work->view;
    const kiln_layer_change *change = change_of(work, stratum);
    const kiln_layer *layer =
        stratum->layer != KILN_NO_INDEX ? &level->layers[stratum->layer] : NULL;
    const bool is_centred = (info->flags & KILN_ART_CENTRED) != 0;
    return (kiln_flat_sheet){
        {work, &work->bundle->art,
         kiln_flat_multiply(stratum->colour,
                            change->colour != 0 ? change->colour : KILN_FLAT_WHITE)},
        stratum,
        layer,
        change->cells != NULL ? change->cells : kiln_layer_cells(level, layer),
        change->flips != NULL ? change->flips : kiln_layer_flips(level, layer),
        shift_of(view->x, (is_centred ? work->width / 2 : 0) - info->anchor_x,
                 view->without_parallax ? KILN_ONE : stratum->parallax_x, change->x),
        shift_of(view->y, (is_centred ? work->height / 2 : 0) - info->anchor_y,
                 view->without_parallax ? KILN_ONE : stratum->parallax_y, change->y)};
}

static kiln_spot in_subpixels(int64_t x, int64_t y) {
    return (kiln_spot){x * KILN_SUBPIXELS, y * KILN_SUBPIXELS};
}

/* Decals */

static void draw_decal(const kiln_flat_sheet *sheet, const kiln_decal *decal, int64_t x,
                       int64_t y) {
    kiln_flat_work *work = sheet->brush.work;
    kiln_flat_brush brush = {work, sheet->brush.art,
                             kiln_flat_multiply(sheet->brush.colour, decal->colour)};
    const kiln_picture *picture = NULL;
    if (decal->picture != KILN_NO_PICTURE) {
        picture = &brush.art->pictures[decal->picture];
        picture = (picture->flags & KILN_PICTURE_ANIMATED) != 0 ? work->animated[picture->first]
                                                                : picture;
    } else {
        const kiln_pose pose = kiln_pose_at(work->bundle, decal->animation, 0, work->view.time_ms);
        brush.art = pose.art;
        picture = pose.picture;
    }
    if (picture == NULL) {
        kiln_flat_fail(work, KILN_MISSING);
    } else if ((brush.colour & 255) != 0) {
        kiln_flat_gather(work, true);
        kiln_flat_place(&brush, picture, &decal->placing, in_subpixels(x, y));
    }
}

/* The shifts, a period apart, at which a stretch is on the screen. */
typedef struct copies {
    int32_t first, count;
} copies;

static copies copies_of(int32_t start, int32_t end, int32_t shift, int32_t period, int32_t screen) {
    if (period <= 0) {
        return (copies){shift, start + shift < screen && end + shift > 0};
    }
    const int32_t first = kiln_flat_divide(-end - shift, period) + 1;
    const int32_t last = kiln_flat_divide(screen - 1 - start - shift, period);
    return (copies){shift + first * period, last - first + 1};
}

static bool is_left_out(const kiln_flat_work *work, const kiln_decal *decal) {
    const kiln_level *level = &work->bundle->level;
    if (decal->entity == KILN_NO_INDEX) {
        return false;
    }
    return (work->view.hidden_entities != NULL && work->view.hidden_entities[decal->entity]) ||
           (work->view.hides_typed_entities &&
            *kiln_level_text(level, level->entities[decal->entity].type_name) != '\0');
}

static void draw_decals(const kiln_flat_sheet *sheet) {
    kiln_flat_work *work = sheet->brush.work;
    const kiln_stratum *stratum = sheet->stratum;
    const kiln_decal *decal = sheet->brush.art->decals + stratum->decals.first;
    for (uint32_t left = stratum->decals.count; left > 0; left--, decal++) {
        const kiln_box *box = &decal->box;
        const copies across =
            copies_of(box->left, box->right, sheet->x, stratum->period_x, work->width);
        const copies down =
            copies_of(box->top, box->bottom, sheet->y, stratum->period_y, work->height);
        if (across.count <= 0 || down.count <= 0 || is_left_out(work, decal)) {
            continue;
        }
        if ((int64_t)across.count * down.count > MOST_COPIES) {
            kiln_flat_fail(work, KILN_NO_ROOM);
            continue;
        }
        for (int32_t y = 0; y < down.count; y++) {
            for (int32_t x = 0; x < across.count; x++) {
                draw_decal(sheet, decal, across.first + x * stratum->period_x,
                           down.first + y * stratum->period_y);
            }
        }
    }
}

/* Strata */

static void draw_stratum(kiln_flat_work *work, uint32_t index) {
    const kiln_stratum *stratum = &work->bundle->art.strata[index];
    const kiln_layer_change *change = change_of(work, stratum);
    const bool is_visible = (stratum->flags & KILN_LAYER_VISIBLE) != 0 || change->is_shown;
    if (!is_visible || change->is_hidden) {
        return;
    }
    const kiln_flat_sheet sheet = sheet_of(work, stratum);
    const bool has_tiles = sheet.layer != NULL && sheet.layer->kind == KILN_LAYER_TILES;
    if ((!has_tiles && stratum->decals.count == 0) || (sheet.brush.colour & 255) == 0 ||
        !kiln_flat_enter(work, index * DEPTHS_A_STRATUM + DEPTH_OWN, false)) {
        return;
    }
    const uint32_t within_place = (1U << work->map_shift) - 1;
    work->map_x = (uint32_t)(-sheet.x - kiln_pixel_at(stratum->grid.x)) & within_place;
    work->map_y = (uint32_t)(-sheet.y - kiln_pixel_at(stratum->grid.y)) & within_place;
    if (has_tiles) {
        kiln_flat_draw_cells(&sheet);
        kiln_flat_draw_placed(&sheet);
    }
    draw_decals(&sheet);
    kiln_flat_gather(work, false);
}

static bool make_tables(kiln_flat_work *work) {
    const kiln_art *art = &work->bundle->art;
    work->buckets = kiln_flat_take(work, 2 * (size_t)art->page_count, sizeof(void *));
    work->animated = kiln_flat_take(work, art->animation_count, sizeof(void *));
    for (uint32_t i = 0; work->animated != NULL && i < art->animation_count; i++) {
        bool has_ended = false;
        const kiln_frame *frame =
            kiln_art_frame(art, &art->animations[i], 0, work->view.time_ms, &has_ended);
        work->animated[i] = &art->pictures[frame->picture];
    }
    return work->buckets != NULL && work->animated != NULL;
}

kiln_status kiln_flat_begin(kiln_flat_list *list, const kiln_bundle *bundle,
                            const kiln_flat_view *view) {
    kiln_flat_work *work = list->work;
    if (work == NULL) {
        return KILN_NO_ROOM;
    }
    list->runs = NULL;
    list->status = KILN_OK;
    work->low = work->start;
    work->high = work->end;
    work->bundle = bundle;
    work->view = *view;
    work->cover.bits = NULL;
    work->passes = NULL;
    work->is_map_clean = false;
    if (make_tables(work)) {
        for (uint32_t left = bundle->art.stratum_count; left > 0; left--) {
            draw_stratum(work, left - 1);
        }
    } else {
        work->bundle = NULL;
    }
    return report(list);
}

/* Sprites */

static uint32_t stratum_of(const kiln_art *art, uint32_t layer) {
    uint32_t index = 0;
    while (index < art->stratum_count && art->strata[index].layer != layer) {
        index++;
    }
    return index;
}

/* Enters a sprite's pass, and says how it is shifted. */
static bool enter_for(kiln_flat_work *work, const kiln_flat_sprite *sprite, kiln_spot *shift) {
    const kiln_art *art = &work->bundle->art;
    *shift = (kiln_spot){sprite->x, sprite->y};
    if (sprite->is_on_screen) {
        return kiln_flat_enter(work, UINT32_MAX, true);
    }
    uint32_t index = art->stratum_count;
    if (sprite->layer != NULL && art->stratum_count != 0) {
        index = stratum_of(art, (uint32_t)(sprite->layer - work->bundle->level.layers));
    }
    if (index < art->stratum_count) {
        const kiln_flat_sheet sheet = sheet_of(work, &art->strata[index]);
        *shift = (kiln_spot){shift->x + sheet.x, shift->y + sheet.y};
        return kiln_flat_enter(work, index * DEPTHS_A_STRATUM + DEPTH_AFTER, true);
    }
    while (index > 0 && (art->strata[index - 1].flags & KILN_LAYER_FOREGROUND) != 0) {
        index--;
    }
    *shift = (kiln_spot){shift->x - work->view.x, shift->y - work->view.y};
    return kiln_flat_enter(work, index * DEPTHS_A_STRATUM + DEPTH_BEFORE, true);
}

static bool is_open(const kiln_flat_list *list) {
    return list->work != NULL && list->work->bundle != NULL;
}

kiln_status kiln_flat_add(kiln_flat_list *list, const kiln_bundle *bundle,
                          const kiln_flat_sprite *sprite) {
    if (!is_open(list)) {
        return KILN_NO_ROOM;
    }
    const kiln_pose pose = kiln_pose_at(bundle, sprite->animation, sprite->frame, sprite->time_ms);
    const kiln_flat_brush brush = {list->work, pose.art,
                                   sprite->colour != 0 ? sprite->colour : KILN_FLAT_WHITE};
    kiln_spot shift;
    if (pose.picture == NULL) {
        kiln_flat_fail(list->work, KILN_MISSING);
    } else if ((brush.colour & 255) != 0 && enter_for(list->work, sprite, &shift)) {
        const kiln_placing placing =
            kiln_placing_of(sprite->flips, sprite->scale_x != 0 ? sprite->scale_x : KILN_ONE,
                            sprite->scale_y != 0 ? sprite->scale_y : KILN_ONE, sprite->angle);
        kiln_flat_place(&brush, pose.picture, &placing, in_subpixels(shift.x, shift.y));
    }
    return report(list);
}

kiln_status kiln_flat_add_entity(kiln_flat_list *list, uint32_t entity, int32_t x, int32_t y) {
    if (!is_open(list)) {
        return KILN_NO_ROOM;
    }
    kiln_flat_work *work = list->work;
    const kiln_art *art = &work->bundle->art;
    const kiln_decal *decal = kiln_entity_decal(work->bundle, entity);
    for (uint32_t i = 0; decal != NULL && i < art->stratum_count; i++) {
        const kiln_range decals = art->strata[i].decals;
        if ((uint32_t)(decal - art->decals) - decals.first < decals.count) {
            const kiln_flat_sheet sheet = sheet_of(work, &art->strata[i]);
            if (kiln_flat_enter(work, i * DEPTHS_A_STRATUM + DEPTH_AFTER, true)) {
                draw_decal(&sheet, decal, (int64_t)sheet.x + x, (int64_t)sheet.y + y);
            }
            return report(list);
        }
    }
    kiln_flat_fail(work, KILN_MISSING);
    return report(list);
}
