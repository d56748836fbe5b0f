/* What the layers in front hide, carried from one grid to the next. */
#include "kiln_flat_work.h"

enum {
    MOST_WORDS = KILN_FLAT_MAX_SIDE / 32 + 1
};

/* The cells of the old cover that hold the part of a new one that is on the screen. */
typedef struct span {
    int32_t first, last;
} span;

static span old_cells(int32_t start, int32_t size, int32_t limit, int32_t old_start,
                      int32_t old_size) {
    const int32_t from = start > 0 ? start : 0;
    const int32_t to = start + size < limit ? start + size : limit;
    return (span){(from - old_start) / old_size, (to - 1 - old_start) / old_size};
}

/* With cells of one width, each lies over the old one of its index and perhaps a neighbour. */
static void shift_row(uint32_t *row, const kiln_flat_cover *cover, const uint32_t *old_row,
                      const kiln_flat_cover *old) {
    for (int32_t i = 0; i < cover->words; i++) {
        uint32_t word = old_row[i];
        if (cover->x > old->x) {
            word &= word >> 1 | old_row[i + 1] << 31;
        } else if (cover->x < old->x) {
            word &= word << 1 | (i > 0 ? old_row[i - 1] >> 31 : 1);
        }
        row[i] = word;
    }
}

static void sample_row(uint32_t *row, const kiln_flat_cover *cover, const uint32_t *old_row,
                       const kiln_flat_cover *old, int32_t screen_width) {
    for (int32_t column = 0; column < cover->columns; column++) {
        const span over = old_cells(cover->x + column * cover->cell_width, cover->cell_width,
                                    screen_width, old->x, old->cell_width);
        uint32_t bit = 1;
        for (int32_t i = over.first; i <= over.last; i++) {
            bit &= old_row[i / 32] >> i % 32;
        }
        row[column / 32] |= bit << column % 32;
    }
}

static void carry_over(const kiln_flat_work *work, const kiln_flat_cover *cover,
                       const kiln_flat_cover *old) {
    /* What lies past the screen's edge needs no covering. */
    uint32_t joined[MOST_WORDS + 2];
    const int32_t last = old->words - 1;
    const uint32_t past_edge = old->columns % 32 != 0 ? UINT32_MAX << old->columns % 32 : 0;
    joined[last + 1] = joined[last + 2] = UINT32_MAX;
    for (int32_t row = 0; row < cover->rows; row++) {
        const span over = old_cells(cover->y + row * cover->cell_height, cover->cell_height,
                                    work->height, old->y, old->cell_height);
        for (int32_t i = 0; i <= last; i++) {
            joined[i] = UINT32_MAX;
            for (int32_t old_row = over.first; old_row <= over.last; old_row++) {
                joined[i] &= old->bits[old_row * old->words + i] | (i == last ? past_edge : 0);
            }
        }
        uint32_t *bits = cover->bits + row * cover->words;
        if (cover->cell_width == old->cell_width) {
            shift_row(bits, cover, joined, old);
        } else {
            sample_row(bits, cover, joined, old, work->width);
        }
    }
}

bool kiln_flat_align_cover(kiln_flat_work *work, int32_t x, int32_t y, int32_t cell_width,
                           int32_t cell_height) {
    const kiln_flat_cover old = work->cover;
    kiln_flat_cover cover = {.x = x + kiln_flat_divide(-x, cell_width) * cell_width,
                             .y = y + kiln_flat_divide(-y, cell_height) * cell_height,
                             .cell_width = cell_width,
                             .cell_height = cell_height};
    if (old.bits != NULL && old.x == cover.x && old.y == cover.y && old.cell_width == cell_width &&
        old.cell_height == cell_height) {
        return true;
    }
    cover.columns = (work->width - 1 - cover.x) / cell_width + 1;
    cover.rows = (work->height - 1 - cover.y) / cell_height + 1;
    cover.words = (cover.columns + 31) / 32;
    cover.bits = kiln_flat_take(work, (size_t)cover.rows * (size_t)cover.words, sizeof(uint32_t));
    if (cover.bits == NULL) {
        return false;
    }
    if (old.bits != NULL) {
        carry_over(work, &cover, &old);
    }
    work->cover = cover;
    return true;
}
