/* The list's memory, and the choice of a run for each rectangle. */
#include "kiln_flat_work.h"

#include "kiln_internal.h"

enum {
    BATCH_STEP = 256, /* of a run's order, from one upload to the next */
    MOST_TRIED = 64   /* runs, for one rectangle */
};

static size_t rounded(size_t size) {
    return (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
}

void *kiln_flat_take(kiln_flat_work *work, size_t count, size_t size) {
    const size_t bytes = rounded(count * size);
    if (bytes > (size_t)(work->high - work->low)) {
        kiln_flat_fail(work, KILN_NO_ROOM);
        return NULL;
    }
    work->high -= bytes;
    return memset(work->high, 0, bytes);
}

uint32_t kiln_flat_multiply(uint32_t colour, uint32_t other) {
    if (colour == KILN_FLAT_WHITE || other == KILN_FLAT_WHITE) {
        return colour & other;
    }
    uint32_t product = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        product |= ((colour >> shift & 255) * (other >> shift & 255) + 127) / 255 << shift;
    }
    return product;
}

bool kiln_flat_enter(kiln_flat_work *work, uint32_t depth, bool is_of_sprites) {
    kiln_flat_pass **link = &work->passes;
    while (*link != NULL && (*link)->depth < depth) {
        link = &(*link)->next;
    }
    if (*link == NULL || (*link)->depth != depth) {
        kiln_flat_pass *pass = kiln_flat_take(work, 1, sizeof *pass);
        if (pass == NULL) {
            return false;
        }
        *pass = (kiln_flat_pass){*link, NULL, NULL, depth, !is_of_sprites, is_of_sprites};
        *link = pass;
    }
    work->pass = *link;
    return true;
}

static uint32_t colour_on(const kiln_flat_brush *brush, const kiln_page *page) {
    return kiln_flat_multiply(brush->colour, 0xFFFFFF00U | page->alpha);
}

static kiln_flat_node *new_node(kiln_flat_work *work, const kiln_page *page, uint32_t colour) {
    kiln_flat_node *node = kiln_flat_take(work, 1, sizeof *node);
    if (node != NULL) {
        const bool blends = (page->flags & KILN_PAGE_TRANSLUCENT) != 0 || (colour & 255) != 255;
        node->run.page = page;
        node->run.colour = colour;
        node->run.flags = ((page->flags & KILN_PAGE_CUT_OUT) != 0 ? KILN_RUN_CUT_OUT : 0U) |
                          (blends ? KILN_RUN_BLENDED : 0U) |
                          (colour != KILN_FLAT_WHITE ? KILN_RUN_TINTED : 0U);
        node->pass = work->pass;
        node->left = node->top = INT16_MAX;
    }
    return node;
}

/* After `before`, which is NULL for the first of its pass. */
static void link_node(kiln_flat_pass *pass, kiln_flat_node *before, kiln_flat_node *node) {
    if (before == NULL) {
        pass->first = node;
    } else {
        const bool shares = before->run.page->texels == node->run.page->texels;
        node->order = (shares ? before->order : before->order | (BATCH_STEP - 1)) + 1;
        node->next = before->next;
        before->next = node;
    }
    if (node->next == NULL) {
        pass->last = node;
    }
}

static void take_in(kiln_flat_node *node, kiln_box box) {
    node->left = (int16_t)(box.left < node->left ? box.left : node->left);
    node->top = (int16_t)(box.top < node->top ? box.top : node->top);
    node->right = (int16_t)(box.right > node->right ? box.right : node->right);
    node->bottom = (int16_t)(box.bottom > node->bottom ? box.bottom : node->bottom);
}

static kiln_box box_of(const kiln_rect *rect) {
    return (kiln_box){rect->x, rect->y, rect->x + rect->width, rect->y + rect->height};
}

/* The coarse map */

typedef struct places {
    kiln_flat_node **first;
    uint32_t columns, rows;
} places;

static places places_under(kiln_flat_work *work, kiln_box box) {
    if (!work->is_map_clean) {
        work->is_map_clean = true;
        memset(work->map, 0, (size_t)work->map_columns * work->map_rows * sizeof(void *));
    }
    const uint32_t left = ((uint32_t)box.left + work->map_x) >> work->map_shift;
    const uint32_t top = ((uint32_t)box.top + work->map_y) >> work->map_shift;
    return (places){work->map + (size_t)top * work->map_columns + left,
                    (((uint32_t)box.right - 1 + work->map_x) >> work->map_shift) - left + 1,
                    (((uint32_t)box.bottom - 1 + work->map_y) >> work->map_shift) - top + 1};
}

static void mark(const kiln_flat_work *work, places under, kiln_flat_node *node) {
    for (uint32_t y = 0; y < under.rows; y++) {
        kiln_flat_node **row = under.first + (size_t)y * work->map_columns;
        for (uint32_t x = 0; x < under.columns; x++) {
            row[x] = node;
        }
    }
}

/* The last run of this pass that may have drawn there, or NULL. */
static kiln_flat_node *topmost(const kiln_flat_work *work, places under) {
    kiln_flat_node *top = NULL;
    for (uint32_t y = 0; y < under.rows; y++) {
        kiln_flat_node *const *row = under.first + (size_t)y * work->map_columns;
        for (uint32_t x = 0; x < under.columns; x++) {
            kiln_flat_node *node = row[x];
            if (node == NULL || node == top) {
                continue;
            }
            if (node->pass == work->pass) {
                top = top == NULL || node->order > top->order ? node : top;
            } else if (node->pass->is_of_sprites) {
                return work->pass->last; /* it may have wiped out one of ours */
            }
        }
    }
    return top;
}

void kiln_flat_gather(kiln_flat_work *work, bool stacks) {
    kiln_flat_pass *pass = work->pass;
    if (!pass->is_loose) {
        return;
    }
    pass->is_loose = !stacks;
    for (uint32_t i = 0; i < 2 * work->bundle->art.page_count; i++) {
        kiln_flat_node *node = work->buckets[i];
        if (node != NULL) {
            work->buckets[i] = NULL;
            link_node(pass, pass->last, node);
        }
    }
    for (kiln_flat_node *node = pass->first; stacks && node != NULL; node = node->next) {
        for (const kiln_rect *rect = node->run.rects; rect != NULL; rect = rect->next) {
            mark(work, places_under(work, box_of(rect)), node);
        }
    }
}

static bool suits(const kiln_flat_node *node, const kiln_page *page, uint32_t colour,
                  bool is_patch) {
    return node->run.page == page && node->run.colour == colour &&
           (node->run.patches != NULL) == is_patch;
}

static bool ends_batch_with_room(const kiln_flat_node *node) {
    return node->next == NULL || node->next->order > node->order + 1;
}

static kiln_flat_node *stacked_node(const kiln_flat_brush *brush, const kiln_page *page,
                                    kiln_box box, bool is_patch) {
    kiln_flat_work *work = brush->work;
    kiln_flat_pass *pass = work->pass;
    const uint32_t colour = colour_on(brush, page);
    const places under = places_under(work, box);
    kiln_flat_node *node = topmost(work, under);
    kiln_flat_node *sharer = NULL;
    node = node != NULL ? node : pass->first;
    for (uint32_t tried = 1; node != NULL && !suits(node, page, colour, is_patch); tried++) {
        if (sharer == NULL && node->run.page->texels == page->texels &&
            ends_batch_with_room(node)) {
            sharer = node;
        }
        node = tried == MOST_TRIED && node->next != NULL ? pass->last : node->next;
    }
    if (node == NULL) {
        node = new_node(work, page, colour);
        if (node == NULL) {
            return NULL;
        }
        link_node(pass, sharer != NULL ? sharer : pass->last, node);
    }
    mark(work, under, node);
    return node;
}

/* Leaves room for a new run too, so that no run is ever empty. */
static void *take_item(kiln_flat_work *work, size_t size) {
    if (size + sizeof(kiln_flat_node) > (size_t)(work->high - work->low)) {
        kiln_flat_fail(work, KILN_NO_ROOM);
        return NULL;
    }
    work->low += size;
    return work->low - size;
}

void kiln_flat_put_rect(const kiln_flat_brush *brush, uint32_t page, const kiln_rect *rect) {
    kiln_flat_work *work = brush->work;
    kiln_rect *copy = take_item(work, sizeof *copy);
    if (copy == NULL) {
        return;
    }
    *copy = *rect;
    const kiln_page *shown = &brush->art->pages[page];
    kiln_flat_node *node = NULL;
    if (work->pass->is_loose) {
        kiln_flat_node **bucket = &work->buckets[2 * page + (rect->flips != 0)];
        *bucket = *bucket != NULL ? *bucket : new_node(work, shown, colour_on(brush, shown));
        node = *bucket;
    } else {
        node = stacked_node(brush, shown, box_of(rect), false);
    }
    if (node == NULL) {
        return;
    }
    *(node->last != NULL ? &((kiln_rect *)node->last)->next : &node->run.rects) = copy;
    node->last = copy;
    node->run.count++;
    node->run.flags |= rect->flips != 0 ? KILN_RUN_FLIPPED : 0U;
    take_in(node, box_of(rect));
}

void kiln_flat_put_patch(const kiln_flat_brush *brush, uint32_t page, const kiln_patch *patch,
                         kiln_box box) {
    kiln_flat_gather(brush->work, true);
    kiln_patch *copy = take_item(brush->work, sizeof *copy);
    kiln_flat_node *node =
        copy != NULL ? stacked_node(brush, &brush->art->pages[page], box, true) : NULL;
    if (node == NULL) {
        return;
    }
    *copy = *patch;
    *(node->last != NULL ? &((kiln_patch *)node->last)->next : &node->run.patches) = copy;
    node->last = copy;
    node->run.count++;
    take_in(node, box);
}
