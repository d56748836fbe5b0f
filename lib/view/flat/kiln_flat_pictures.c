/* A picture's pieces as rectangles, flipped and clipped, or as patches. */
#include "kiln_flat_work.h"

/* A corner of a patch is at most this far from the screen, in subpixels. */
#define MOST_CORNER ((int32_t)1 << 23)

/* A piece's own flips, and then its picture's. */
static uint32_t combined(uint32_t own, uint32_t then) {
    if ((then & KILN_FLIP_DIAGONAL) != 0) {
        own = (own & KILN_FLIP_DIAGONAL) | (own & KILN_FLIP_X) << 1 | (own & KILN_FLIP_Y) >> 1;
    }
    return own ^ then;
}

/* A stretch along one axis, and how many of its texels are skipped. */
typedef struct stretch {
    int32_t start, length, skipped;
} stretch;

static stretch clipped(int32_t start, int32_t length, int32_t limit, bool is_flipped) {
    const int32_t before = start < 0 ? -start : 0;
    const int32_t after = start + length > limit ? start + length - limit : 0;
    return (stretch){start + before, length - before - after, is_flipped ? after : before};
}

void kiln_flat_draw(const kiln_flat_brush *brush, const kiln_picture *picture, int32_t x, int32_t y,
                    uint32_t flips) {
    const bool is_turned = (flips & KILN_FLIP_DIAGONAL) != 0;
    const int32_t full_width = is_turned ? picture->height : picture->width;
    const int32_t full_height = is_turned ? picture->width : picture->height;
    const kiln_piece *piece = brush->art->pieces + picture->first;
    for (uint32_t left = picture->count; left > 0; left--, piece++) {
        const int32_t width = is_turned ? piece->height : piece->width;
        const int32_t height = is_turned ? piece->width : piece->height;
        const int32_t in_x = is_turned ? piece->y : piece->x;
        const int32_t in_y = is_turned ? piece->x : piece->y;
        const uint32_t all = combined(piece->flips, flips);
        const stretch across =
            clipped(x + ((flips & KILN_FLIP_X) != 0 ? full_width - in_x - width : in_x), width,
                    brush->work->width, (all & KILN_FLIP_X) != 0);
        const stretch down =
            clipped(y + ((flips & KILN_FLIP_Y) != 0 ? full_height - in_y - height : in_y), height,
                    brush->work->height, (all & KILN_FLIP_Y) != 0);
        if (across.length > 0 && down.length > 0) {
            const bool swaps = (all & KILN_FLIP_DIAGONAL) != 0;
            const kiln_rect rect = {NULL,
                                    (uint16_t)across.start,
                                    (uint16_t)down.start,
                                    (uint16_t)across.length,
                                    (uint16_t)down.length,
                                    (uint16_t)(piece->u + (swaps ? down : across).skipped),
                                    (uint16_t)(piece->v + (swaps ? across : down).skipped),
                                    (uint16_t)all};
            kiln_flat_put_rect(brush, piece->page, &rect);
        }
    }
}

static int32_t held(int64_t value, int32_t most) {
    if (value > most) {
        return most;
    }
    return value > 0 ? (int32_t)value : 0;
}

kiln_box kiln_patch_box(const kiln_flat_work *work, const kiln_patch *patch) {
    kiln_box box = {work->width, work->height, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        const int32_t x = held(kiln_pixel_at(patch->x[i]), work->width);
        const int32_t y = held(kiln_pixel_at(patch->y[i]), work->height);
        box = (kiln_box){x < box.left ? x : box.left, y < box.top ? y : box.top,
                         x > box.right ? x : box.right, y > box.bottom ? y : box.bottom};
    }
    return box;
}

/* Where a corner of a piece's texels goes. Neighbouring pieces get the very same corners. */
static kiln_spot corner_of(const kiln_picture *picture, const kiln_piece *piece,
                           const kiln_placing *placing, uint32_t corner) {
    const bool is_right = corner == 1 || corner == 2;
    const bool is_low = corner >= 2;
    const bool is_turned = (piece->flips & KILN_FLIP_DIAGONAL) != 0;
    const bool far_x = (is_turned ? is_low : is_right) != ((piece->flips & KILN_FLIP_X) != 0);
    const bool far_y = (is_turned ? is_right : is_low) != ((piece->flips & KILN_FLIP_Y) != 0);
    return kiln_place_point(placing, picture->x + piece->x + (far_x ? piece->width : 0),
                            picture->y + piece->y + (far_y ? piece->height : 0));
}

static void place_piece(const kiln_flat_brush *brush, const kiln_picture *picture,
                        const kiln_piece *piece, const kiln_placing *placing, kiln_spot shift) {
    const bool is_turned = (piece->flips & KILN_FLIP_DIAGONAL) != 0;
    kiln_patch patch = {.u = piece->u,
                        .v = piece->v,
                        .width = is_turned ? piece->height : piece->width,
                        .height = is_turned ? piece->width : piece->height};
    bool is_too_large = false;
    for (uint32_t i = 0; i < 4; i++) {
        const kiln_spot at = corner_of(picture, piece, placing, i);
        patch.x[i] = held(at.x + shift.x + MOST_CORNER, 2 * MOST_CORNER) - MOST_CORNER;
        patch.y[i] = held(at.y + shift.y + MOST_CORNER, 2 * MOST_CORNER) - MOST_CORNER;
        is_too_large |= patch.x[i] != at.x + shift.x || patch.y[i] != at.y + shift.y;
    }
    const kiln_box box = kiln_patch_box(brush->work, &patch);
    if (box.left >= box.right || box.top >= box.bottom) {
        return;
    }
    if (is_too_large) {
        kiln_flat_fail(brush->work, KILN_UNSUPPORTED);
    } else {
        kiln_flat_put_patch(brush, piece->page, &patch, box);
    }
}

static bool is_unit(kiln_fixed value) {
    return value == KILN_ONE || value == -KILN_ONE;
}

/* Whether the placing only flips, and then how. */
static bool find_flips(const kiln_placing *placing, uint32_t *flips) {
    const bool is_turned = placing->across_x == 0;
    const kiln_fixed x = is_turned ? placing->down_x : placing->across_x;
    const kiln_fixed y = is_turned ? placing->across_y : placing->down_y;
    *flips = (is_turned ? KILN_FLIP_DIAGONAL : 0U) | (x < 0 ? KILN_FLIP_X : 0U) |
             (y < 0 ? KILN_FLIP_Y : 0U);
    return is_unit(x) && is_unit(y) &&
           (is_turned ? placing->down_y : placing->across_y | placing->down_x) == 0;
}

void kiln_flat_place(const kiln_flat_brush *brush, const kiln_picture *picture,
                     const kiln_placing *placing, kiln_spot shift) {
    uint32_t flips = 0;
    if (!find_flips(placing, &flips)) {
        for (uint32_t i = 0; i < picture->count; i++) {
            place_piece(brush, picture, &brush->art->pieces[picture->first + i], placing, shift);
        }
        return;
    }
    const bool is_turned = (flips & KILN_FLIP_DIAGONAL) != 0;
    const int32_t left = is_turned ? picture->y : picture->x;
    const int32_t top = is_turned ? picture->x : picture->y;
    const int32_t width = is_turned ? picture->height : picture->width;
    const int32_t height = is_turned ? picture->width : picture->height;
    const int64_t x =
        kiln_pixel_at(placing->x + shift.x) + ((flips & KILN_FLIP_X) != 0 ? -left - width : left);
    const int64_t y =
        kiln_pixel_at(placing->y + shift.y) + ((flips & KILN_FLIP_Y) != 0 ? -top - height : top);
    if (x < brush->work->width && x + width > 0 && y < brush->work->height && y + height > 0) {
        kiln_flat_draw(brush, picture, (int32_t)x, (int32_t)y, flips);
    }
}
