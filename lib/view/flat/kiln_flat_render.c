/* A 2D list in software. */
#include "kiln_decode.h"
#include "kiln_flat_work.h"

typedef struct painter {
    kiln_surface surface;
    uint32_t colour;
    uint8_t *rgba;
    size_t pitch;
} painter;

static kiln_surface surface_of(const kiln_page *page) {
    const kiln_texture *texture = page->texture;
    const uint8_t *palettes = texture->palettes;
    return (kiln_surface){
        texture->format,
        texture->width,
        page->rows,
        texture->levels[0].row_bytes,
        page->texels,
        (kiln_format)texture->info->palette_format,
        texture->palette_entries,
        palettes != NULL ? palettes + (size_t)page->palette * texture->info->palette_bytes : NULL};
}

static void paint(const painter *with, uint32_t x, uint32_t y, uint32_t u, uint32_t v) {
    const uint32_t colour =
        kiln_flat_multiply(kiln_surface_colour(&with->surface, u, v), with->colour);
    const uint32_t over = (colour & 255) * 255;
    if (over == 0) {
        return;
    }
    uint8_t *pixel = with->rgba + y * with->pitch + (size_t)x * 4;
    const uint32_t under = pixel[3] * (255 - (colour & 255));
    const uint32_t total = over + under;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t level = colour >> (24 - 8 * i) & 255;
        pixel[i] =
            (uint8_t)(under == 0 ? level : (level * over + pixel[i] * under + total / 2) / total);
    }
    pixel[3] = (uint8_t)((total + 127) / 255);
}

static void paint_rect(const painter *with, const kiln_rect *rect) {
    const bool swaps = (rect->flips & KILN_FLIP_DIAGONAL) != 0;
    for (uint32_t y = 0; y < rect->height; y++) {
        const uint32_t down = (rect->flips & KILN_FLIP_Y) != 0 ? rect->height - 1 - y : y;
        for (uint32_t x = 0; x < rect->width; x++) {
            const uint32_t across = (rect->flips & KILN_FLIP_X) != 0 ? rect->width - 1 - x : x;
            paint(with, rect->x + x, rect->y + y, rect->u + (swaps ? down : across),
                  rect->v + (swaps ? across : down));
        }
    }
}

/* Twice the area between an edge and a point, doubled again. A point on the edge counts as a little
 * to its right, or else below it, so that just one of two neighbours has it. */
static int64_t side_of(const kiln_patch *patch, uint32_t from, uint32_t to, int64_t x, int64_t y) {
    const int64_t along_x = patch->x[to] - patch->x[from];
    const int64_t along_y = patch->y[to] - patch->y[from];
    const int64_t nudge = along_y != 0 ? -along_y : along_x;
    return 2 * (along_x * (y - patch->y[from]) - along_y * (x - patch->x[from])) +
           (nudge > 0 ? 1 : -1);
}

/* `part` of `whole`, along a side of `size` texels. */
static uint32_t texel_at(int64_t part, int64_t whole, uint32_t size) {
    /* Patches are at most 2^24 subpixels across, so only the very largest lose their last bits. */
    const int64_t shrink = whole >> 46 != 0 ? 64 : 1;
    const int64_t texel = part / shrink * size / (whole / shrink);
    if (texel >= size) {
        return size - 1;
    }
    return texel > 0 ? (uint32_t)texel : 0;
}

static void paint_patch(const painter *with, const kiln_patch *patch, kiln_box box) {
    const int64_t signed_area =
        2 * ((int64_t)(patch->x[1] - patch->x[0]) * (patch->y[3] - patch->y[0]) -
             (int64_t)(patch->y[1] - patch->y[0]) * (patch->x[3] - patch->x[0]));
    const int64_t sign = signed_area < 0 ? -1 : 1;
    for (int32_t row = box.top; row < box.bottom && signed_area != 0; row++) {
        const int64_t y = (int64_t)row * KILN_SUBPIXELS + KILN_SUBPIXELS / 2;
        for (int32_t column = box.left; column < box.right; column++) {
            const int64_t x = (int64_t)column * KILN_SUBPIXELS + KILN_SUBPIXELS / 2;
            const int64_t down = sign * side_of(patch, 0, 1, x, y);
            const int64_t across = sign * side_of(patch, 3, 0, x, y);
            if (down > 0 && across > 0 && sign * side_of(patch, 1, 2, x, y) > 0 &&
                sign * side_of(patch, 2, 3, x, y) > 0) {
                paint(with, (uint32_t)column, (uint32_t)row,
                      patch->u + texel_at(across, sign * signed_area, patch->width),
                      patch->v + texel_at(down, sign * signed_area, patch->height));
            }
        }
    }
}

void kiln_flat_render(const kiln_flat_list *list, uint8_t *rgba, size_t pitch) {
    painter with;
    with.rgba = rgba;
    with.pitch = pitch;
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        with.surface = surface_of(run->page);
        with.colour = run->colour;
        for (const kiln_rect *rect = run->rects; rect != NULL; rect = rect->next) {
            paint_rect(&with, rect);
        }
        for (const kiln_patch *patch = run->patches; patch != NULL; patch = patch->next) {
            paint_patch(&with, patch, kiln_patch_box(list->work, patch));
        }
    }
}
