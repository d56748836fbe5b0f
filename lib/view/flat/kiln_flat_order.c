/* Joins a frame's passes into one list, and says what that costs. */
#include "kiln_flat_work.h"

enum {
    MOST_PASSED = 96,      /* runs that one may move back over, to share an upload */
    TLUT_HALF_BYTES = 2048 /* where the N64's palettes start in its texture memory */
};

static const void *texels_of(const kiln_flat_node *node) {
    return node->run.page->texels;
}

/* Whether a pass can begin with these texels. */
static bool can_start_with(const kiln_flat_pass *pass, const void *texels) {
    for (const kiln_flat_node *node = pass->first; node != NULL; node = node->next) {
        if (texels_of(node) == texels) {
            return true;
        }
        if (!pass->is_loose) {
            break;
        }
    }
    return false;
}

/* Moves to the end of a loose pass the runs of a page that the next one needs too. `loaded` is what
 * it will itself begin with, if it can. */
static void hand_over(kiln_flat_pass *pass, const void *loaded) {
    const kiln_flat_pass *next = pass->next;
    while (next != NULL && next->first == NULL) {
        next = next->next;
    }
    kiln_flat_node **link = &pass->first;
    for (uint32_t left = MOST_PASSED; next != NULL && *link != NULL && left > 0; left--) {
        kiln_flat_node *first = *link;
        kiln_flat_node *last = first;
        while (last->next != NULL && texels_of(last->next) == texels_of(first)) {
            last = last->next;
        }
        if (texels_of(first) != loaded && can_start_with(next, texels_of(first))) {
            if (last->next != NULL) {
                *link = last->next;
                pass->last->next = first;
                last->next = NULL;
            }
            return;
        }
        link = &last->next;
    }
}

static bool must_precede(const kiln_flat_node *earlier, const kiln_flat_node *node) {
    return (earlier->pass != node->pass || !node->pass->is_loose) && earlier->left < node->right &&
           node->left < earlier->right && earlier->top < node->bottom &&
           node->top < earlier->bottom;
}

typedef struct joined {
    kiln_flat_node *first, *last;
    kiln_flat_node *recent; /* the first of those that may be passed */
    uint32_t count;
} joined;

/* After the last run with its texels, if nothing since is in its way; or else at the end. */
static void join(joined *list, kiln_flat_node *node) {
    kiln_flat_node *before = list->last;
    node->next = NULL;
    if (before == NULL) {
        *list = (joined){node, node, node, 1};
        return;
    }
    if (texels_of(before) != texels_of(node)) {
        for (kiln_flat_node *earlier = list->recent; earlier != NULL; earlier = earlier->next) {
            if (texels_of(earlier) == texels_of(node)) {
                before = earlier;
            } else if (before != list->last && must_precede(earlier, node)) {
                before = list->last;
            }
        }
    }
    node->next = before->next;
    before->next = node;
    list->last = before == list->last ? node : list->last;
    if (++list->count > MOST_PASSED) {
        list->recent = list->recent->next;
    }
}

static bool overwrites_tlut(const kiln_page *page) {
    const kiln_format format = page->texture->format;
    return format == KILN_N64_RGBA32 ||
           (KILN_FORMAT_PLATFORM(format) == KILN_PLATFORM_N64 && page->bytes > TLUT_HALF_BYTES);
}

static void mark_uploads(kiln_flat_node *node) {
    const void *texels = NULL;
    const void *tlut = NULL;
    for (; node != NULL; node = node->next) {
        const kiln_page *page = node->run.page;
        node->run.next = node->next != NULL ? &node->next->run : NULL;
        if (page->texels != texels) {
            node->run.flags |= KILN_RUN_UPLOAD;
            texels = page->texels;
            tlut = overwrites_tlut(page) ? NULL : tlut;
        }
        if (page->tlut != NULL && page->tlut != tlut) {
            node->run.flags |= KILN_RUN_TLUT;
            tlut = page->tlut;
        }
    }
}

kiln_status kiln_flat_end(kiln_flat_list *list) {
    kiln_flat_work *work = list->work;
    if (work == NULL || work->bundle == NULL) {
        return list->status;
    }
    joined all = {NULL, NULL, NULL, 0};
    for (kiln_flat_pass *pass = work->passes; pass != NULL; pass = pass->next) {
        if (pass->is_loose) {
            hand_over(pass, all.last != NULL ? texels_of(all.last) : NULL);
        }
        for (kiln_flat_node *node = pass->first; node != NULL;) {
            kiln_flat_node *next = node->next;
            join(&all, node);
            node = next;
        }
    }
    mark_uploads(all.first);
    list->runs = all.first != NULL ? &all.first->run : NULL;
    work->bundle = NULL;
    return list->status;
}

/* Its area, or what its box has of the screen if that is less. */
static uint64_t pixels_of(const kiln_flat_list *list, const kiln_patch *patch) {
    const int64_t area = (int64_t)(patch->x[1] - patch->x[0]) * (patch->y[3] - patch->y[0]) -
                         (int64_t)(patch->y[1] - patch->y[0]) * (patch->x[3] - patch->x[0]);
    const kiln_box box = kiln_patch_box(list->work, patch);
    const uint64_t whole = (uint64_t)(area < 0 ? -area : area) / KILN_SUBPIXELS / KILN_SUBPIXELS;
    const uint64_t shown = (uint64_t)(box.right - box.left) * (uint64_t)(box.bottom - box.top);
    return whole < shown ? whole : shown;
}

kiln_flat_cost kiln_flat_measure(const kiln_flat_list *list) {
    kiln_flat_cost cost = {0, 0, 0, 0, 0, 0, 0};
    uint64_t pixels = 0;
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        if ((run->flags & KILN_RUN_UPLOAD) != 0) {
            cost.uploads++;
            cost.upload_bytes += run->page->bytes;
        }
        cost.palette_uploads += (run->flags & KILN_RUN_TLUT) != 0;
        cost.runs++;
        cost.rectangles += run->count;
        for (const kiln_rect *rect = run->rects; rect != NULL; rect = rect->next) {
            pixels += (uint32_t)rect->width * rect->height;
        }
        for (const kiln_patch *patch = run->patches; patch != NULL; patch = patch->next) {
            pixels += pixels_of(list, patch);
        }
    }
    cost.pixels = pixels < UINT32_MAX ? (uint32_t)pixels : UINT32_MAX;
    const kiln_flat_work *work = list->work;
    if (work != NULL) {
        cost.list_bytes = (uint32_t)((size_t)(work->low - (const uint8_t *)work) +
                                     (size_t)(work->end - work->high) + sizeof(kiln_flat_node));
    }
    return cost;
}
