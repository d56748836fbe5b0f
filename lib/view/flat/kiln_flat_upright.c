/* The cells of an upright grid, which hide what is behind them and take most of a frame. */
#include "kiln_flat_work.h"

/* A repeating layer whose tiles reach so far that more cells would be walked is refused. */
#define MOST_REPEATED_CELLS ((int64_t)1 << 25)

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

/* Up to 32 cells of a row, whose bits of the cover are in one word. */
typedef struct strip {
    const uint16_t *cell, *end;
    const uint8_t *flips; /* or NULL */
    int32_t x, y;
    uint32_t bit, covered;
    bool is_inside; /* wholly on the screen, from top to bottom */
} strip;

static bool keeps_to_its_cell(const kiln_picture *picture, uint32_t flips) {
    return (picture->flags & KILN_PICTURE_APART) != 0 &&
           ((flips & KILN_FLIP_DIAGONAL) == 0 || picture->width == picture->height);
}

/* Any tile. Returns whether it hides its cell. */
static bool draw_upright_tile(const kiln_flat_sheet *sheet, uint32_t tile, uint32_t flips,
                              int32_t x, int32_t y, bool is_covered) {
    const kiln_picture *picture = kiln_flat_picture_of(sheet, tile);
    if (picture == NULL) {
        return false;
    }
    const bool is_apart = keeps_to_its_cell(picture, flips);
    if (is_apart && is_covered) {
        return false;
    }
    if (!is_apart) {
        kiln_flat_gather(sheet->brush.work, true);
    }
    kiln_flat_draw(&sheet->brush, picture, x + picture->x,
                   y + picture->y + kiln_tile_drop(picture, flips), flips & KILN_FLAT_PLAIN_FLIPS);
    const uint32_t hides = KILN_PICTURE_OPAQUE | KILN_PICTURE_FILLS_CELL;
    return is_apart && (picture->flags & hides) == hides;
}

/* An unflipped piece of the cell at x, y, cut to the screen. False if nothing is left. */
static bool cut_to_screen(const kiln_flat_sheet *sheet, kiln_rect *rect, const kiln_piece *piece,
                          int32_t x, int32_t y) {
    const kiln_flat_work *work = sheet->brush.work;
    x += piece->x;
    y += piece->y;
    const int32_t left = x > 0 ? x : 0;
    const int32_t top = y > 0 ? y : 0;
    const int32_t right = least(x + piece->width, work->width);
    const int32_t bottom = least(y + piece->height, work->height);
    *rect = (kiln_rect){NULL,
                        (uint16_t)left,
                        (uint16_t)top,
                        (uint16_t)(right - left),
                        (uint16_t)(bottom - top),
                        (uint16_t)(piece->u + left - x),
                        (uint16_t)(piece->v + top - y),
                        0};
    return left < right && top < bottom;
}

/* What an animated tile shows now, if that is exactly its cell; otherwise NULL. Opening the art
 * checks the size of tiles that say so, but not of frames. */
static const kiln_picture *frame_filling_cell(const kiln_flat_sheet *sheet,
                                              const kiln_picture *picture) {
    if ((picture->flags & KILN_PICTURE_ANIMATED) == 0) {
        return NULL;
    }
    const kiln_picture *frame = sheet->brush.work->animated[picture->first];
    const kiln_grid *grid = &sheet->stratum->grid;
    const bool fills = (frame->flags & KILN_PICTURE_FILLS_CELL) != 0 &&
                       frame->width == grid->cell_width && frame->height == grid->cell_height;
    return fills ? frame : NULL;
}

/* Most of a frame's time is spent here. It takes unflipped cells for as long as each is empty,
 * covered, or one piece whose page has its run already, and which is not both mirrored and cut. */
static void draw_plain_cells(const kiln_flat_sheet *sheet, strip *at) {
    kiln_flat_work *work = sheet->brush.work;
    const kiln_art *art = sheet->brush.art;
    const uint16_t *tiles = art->tiles + sheet->stratum->tiles.first;
    const uint32_t first_tile = sheet->stratum->first_tile;
    const uint32_t tile_count = sheet->stratum->tiles.count;
    const kiln_picture *pictures = art->pictures;
    const kiln_piece *pieces = art->pieces;
    kiln_flat_node *const *buckets = work->buckets;
    const uint32_t step = sheet->stratum->grid.cell_width;
    const uint32_t y = (uint32_t)at->y;
    /* A cell at any x below this is wholly on the screen. Negative ones count as large. */
    const uint32_t inside =
        at->is_inside && step <= (uint32_t)work->width ? (uint32_t)work->width - step + 1 : 0;
    const uint16_t *cell = at->cell;
    const uint16_t *end = at->end;
    uint32_t x = (uint32_t)at->x;
    uint32_t bit = at->bit;
    uint32_t covered = at->covered;
    kiln_rect *rect = (void *)work->low;
    for (; cell < end; cell++, x += step, bit <<= 1) {
        if (*cell == 0) {
            continue;
        }
        const uint32_t index = *cell - first_tile;
        if (index >= tile_count || tiles[index] == KILN_NO_PICTURE) {
            break;
        }
        const kiln_picture *picture = &pictures[tiles[index]];
        if ((picture->flags & KILN_PICTURE_FILLS_CELL) == 0) {
            picture = frame_filling_cell(sheet, picture);
            if (picture == NULL) {
                break;
            }
        }
        if ((covered & bit) != 0) {
            continue;
        }
        if (picture->count != 1) {
            break;
        }
        const kiln_piece *piece = &pieces[picture->first];
        kiln_flat_node *node = buckets[2U * piece->page + (piece->flips != 0)];
        if (node == NULL) {
            break;
        }
        bool shows = true;
        if (x < inside) {
            *rect = (kiln_rect){NULL,
                                (uint16_t)(x + piece->x),
                                (uint16_t)(y + piece->y),
                                piece->width,
                                piece->height,
                                piece->u,
                                piece->v,
                                piece->flips};
        } else if (piece->flips == 0) {
            shows = cut_to_screen(sheet, rect, piece, (int32_t)x, (int32_t)y);
        } else {
            break;
        }
        covered |= (picture->flags & KILN_PICTURE_OPAQUE) != 0 ? bit : 0;
        if (!shows) {
            continue;
        }
        ((kiln_rect *)node->last)->next = rect;
        node->last = rect++;
        node->run.count++;
    }
    work->low = (void *)rect;
    at->cell = cell;
    at->x = (int32_t)x;
    at->bit = bit;
    at->covered = covered;
}

/* The first of the strip's next cells that is flipped, or else its end. */
static const uint16_t *first_flipped(const strip *at) {
    if (at->flips == NULL) {
        return at->end;
    }
    const uint8_t *flips = at->flips;
    const uint8_t *end = flips + (at->end - at->cell);
    while (flips < end && *flips == 0) {
        flips++;
    }
    return at->cell + (flips - at->flips);
}

static void draw_strip(const kiln_flat_sheet *sheet, strip *at) {
    const kiln_flat_work *work = sheet->brush.work;
    const uint16_t *end = at->end;
    const uint16_t *flipped = first_flipped(at);
    while (at->cell < end) {
        const uint16_t *start = at->cell;
        flipped = flipped >= start ? flipped : first_flipped(at);
        if (flipped > start && work->pass->is_loose &&
            (size_t)(flipped - start) * sizeof(kiln_rect) <= (size_t)(work->high - work->low)) {
            at->end = flipped;
            draw_plain_cells(sheet, at);
            at->end = end;
            at->flips = at->flips != NULL ? at->flips + (at->cell - start) : NULL;
            if (at->cell == end) {
                return;
            }
        }
        const uint32_t flips = at->flips != NULL ? *at->flips++ : 0;
        if (*at->cell != 0 && draw_upright_tile(sheet, *at->cell, flips, at->x, at->y,
                                                (at->covered & at->bit) != 0)) {
            at->covered |= at->bit;
        }
        at->cell++;
        at->x += (int32_t)sheet->stratum->grid.cell_width;
        at->bit <<= 1;
    }
}

/* The columns or rows whose tiles can reach the screen. */
typedef struct extent {
    int32_t first, past;
} extent;

static extent in_reach(int32_t origin, int32_t step, int32_t before, int32_t after, int32_t screen,
                       int32_t count, bool repeats) {
    extent found = {kiln_flat_divide(-origin - after, step) + 1,
                    kiln_flat_divide(screen - 1 - origin - before, step) + 1};
    if (!repeats) {
        found.first = found.first > 0 ? found.first : 0;
        found.past = found.past < count ? found.past : count;
    }
    return found;
}

static int32_t wrapped(int32_t index, int32_t count) {
    return index >= 0 && index < count ? index : index - kiln_flat_divide(index, count) * count;
}

/* `x` is that of column 0 and `y` the row's, on the screen; `bits` is its row of the cover. */
static void draw_row(const kiln_flat_sheet *sheet, extent columns, int32_t row, int32_t x,
                     int32_t y, uint32_t *bits) {
    const kiln_flat_work *work = sheet->brush.work;
    const kiln_flat_cover *cover = &work->cover;
    const int32_t width = (int32_t)sheet->layer->width;
    const size_t row_start = (size_t)wrapped(row, (int32_t)sheet->layer->height) * (size_t)width;
    const int32_t first_on_screen = (cover->x - x) / cover->cell_width;
    for (int32_t column = columns.first; column < columns.past;) {
        const int32_t source = wrapped(column, width);
        const uint32_t place = (uint32_t)(column - first_on_screen);
        const int32_t length =
            least(least(columns.past - column, width - source), (int32_t)(32 - place % 32));
        const bool has_word = bits != NULL && place / 32 < (uint32_t)cover->words;
        strip at = {sheet->cells + row_start + source,
                    sheet->cells + row_start + source + length,
                    sheet->flips != NULL ? sheet->flips + row_start + source : NULL,
                    x + column * cover->cell_width,
                    y,
                    1U << place % 32,
                    has_word ? bits[place / 32] : 0,
                    y >= 0 && y + cover->cell_height <= work->height};
        draw_strip(sheet, &at);
        if (has_word && (sheet->brush.colour & 255) == 255) {
            bits[place / 32] = at.covered;
        }
        column += length;
    }
}

/* draw_plain_cells() leaves its runs' boxes alone, since their rows say enough. */
static void widen_boxes(const kiln_flat_sheet *sheet, kiln_flat_node *node) {
    const kiln_flat_work *work = sheet->brush.work;
    const int32_t cell_height = (int32_t)sheet->stratum->grid.cell_height;
    if (node != NULL && node->run.count > 1) {
        node->left = 0;
        node->right = (int16_t)work->width;
        node->top = (int16_t)(node->top > cell_height ? node->top - cell_height : 0);
        node->bottom = (int16_t)least(((kiln_rect *)node->last)->y + cell_height, work->height);
    }
}

static void draw_rows(const kiln_flat_sheet *sheet) {
    kiln_flat_work *work = sheet->brush.work;
    const kiln_stratum *stratum = sheet->stratum;
    const int32_t width = (int32_t)stratum->grid.cell_width;
    const int32_t height = (int32_t)stratum->grid.cell_height;
    const int32_t x = sheet->x + (int32_t)kiln_pixel_at(stratum->grid.x);
    const int32_t y = sheet->y + (int32_t)kiln_pixel_at(stratum->grid.y);
    const extent columns =
        in_reach(x, width, stratum->reach.left, stratum->reach.right, work->width,
                 (int32_t)sheet->layer->width, stratum->period_x > 0);
    const extent rows = in_reach(y, height, stratum->reach.top, stratum->reach.bottom, work->height,
                                 (int32_t)sheet->layer->height, stratum->period_y > 0);
    if (sheet->layer->width == 0 || sheet->layer->height == 0 || columns.first >= columns.past ||
        rows.first >= rows.past) {
        return;
    }
    if ((int64_t)(columns.past - columns.first) * (rows.past - rows.first) > MOST_REPEATED_CELLS) {
        kiln_flat_fail(work, KILN_UNSUPPORTED);
        return;
    }
    if (!kiln_flat_align_cover(work, x, y, width, height)) {
        return;
    }
    const kiln_flat_cover *cover = &work->cover;
    const int32_t first_on_screen = (cover->y - y) / height;
    for (int32_t row = rows.first; row < rows.past; row++) {
        const int32_t place = row - first_on_screen;
        draw_row(sheet, columns, row, x, y + row * height,
                 place >= 0 && place < cover->rows ? cover->bits + place * cover->words : NULL);
    }
}

void kiln_flat_draw_upright(const kiln_flat_sheet *sheet) {
    const kiln_flat_work *work = sheet->brush.work;
    draw_rows(sheet);
    for (uint32_t i = 0; i < 2 * sheet->brush.art->page_count; i++) {
        widen_boxes(sheet, work->buckets[i]);
    }
    for (kiln_flat_node *node = work->pass->first; node != NULL; node = node->next) {
        node->left = node->top = 0;
        node->right = (int16_t)work->width;
        node->bottom = (int16_t)work->height;
    }
}
