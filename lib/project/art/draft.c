#include "project/art/draft.h"

void draft_start(draft_t *draft, stamp_kind_t kind, extent_t shape) {
    draft->kind = kind;
    draft->shape = shape;
    draft->count = 0;
    draft->free_area = shape.width * shape.height;
    packer_start(&draft->packer, shape);
    tlut_start(&draft->tlut, kind);
}

bool draft_kind_takes(stamp_kind_t page, stamp_kind_t stamp) {
    if (page.is_fixed || stamp.is_fixed || page.is_shrunk != stamp.is_shrunk ||
        page.format == stamp.format) {
        return stamp_kinds_equal(page, stamp);
    }
    const kiln_format id = page.format->id;
    return id == KILN_N64_RGBA32 || (id == KILN_N64_RGBA16 && format_is_indexed(stamp.format)) ||
           (id == KILN_N64_CI8 && stamp.format->id == KILN_N64_CI4);
}

/* TMEM holds as many RGBA16 texels as CI8 ones, so a CI8 page need not count its colours. */
static bool counts_colours(stamp_kind_t kind) {
    return kind.format->id == KILN_N64_CI4 || (kind.is_fixed && format_is_indexed(kind.format));
}

bool draft_add(const gallery_t *gallery, draft_t *draft, uint32_t index) {
    const stamp_t *stamp = &gallery->stamps.items[index];
    if (draft->count == DRAFT_MOST_STAMPS || !draft_kind_takes(draft->kind, stamp->kind)) {
        return false;
    }
    const gap_t *gap = packer_find(&draft->packer, stamp->image.width, stamp->image.height);
    if (gap == NULL ||
        (counts_colours(draft->kind) && tlut_add(&draft->tlut, stamp) == KILN_NO_INDEX)) {
        return false;
    }
    draft->stamps[draft->count] = index;
    draft->places[draft->count].u = (uint8_t)gap->x;
    draft->places[draft->count++].v = (uint8_t)gap->y;
    draft->free_area -= stamp_area(stamp);
    packer_take(&draft->packer, gap, stamp->image.width, stamp->image.height);
    return true;
}

bool draft_redo(gallery_t *gallery, draft_t *draft, uint32_t gone, const uint32_t *coming,
                uint32_t coming_count) {
    uint32_t stamps[2 * DRAFT_MOST_STAMPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < draft->count; i++) {
        stamps[count] = draft->stamps[i];
        count += draft->stamps[i] != gone;
    }
    for (uint32_t i = 0; i < coming_count; i++) {
        stamps[count++] = coming[i];
    }
    packer_sort(&gallery->scratch, gallery->stamps.items, stamps, count);
    draft_t again;
    draft_start(&again, draft->kind, draft->shape);
    for (uint32_t i = 0; i < count; i++) {
        if (!draft_add(gallery, &again, stamps[i])) {
            return false;
        }
    }
    *draft = again;
    return true;
}

void draft_finish(gallery_t *gallery, draft_t *draft) {
    arena_t *arena = &gallery->job->arena;
    draft_t tidied = *draft;
    if (draft->count > 1 && draft->free_area >= draft->shape.width &&
        draft_redo(gallery, &tidied, KILN_NO_INDEX, NULL, 0) &&
        tidied.packer.used.height < draft->packer.used.height) {
        *draft = tidied;
    }
    page_t page = {.kind = draft->kind,
                   .size = {draft->shape.width, draft->packer.used.height},
                   .stamps = arena_copy(arena, draft->stamps, draft->count * sizeof(uint32_t)),
                   .stamp_count = draft->count};
    bool has_room = true;
    tlut_start(&tidied.tlut, draft->kind);
    for (uint32_t i = 0; i < draft->count; i++) {
        stamp_t *stamp = &gallery->stamps.items[draft->stamps[i]];
        stamp->u = draft->places[i].u;
        stamp->v = draft->places[i].v;
        if (draft->kind.format->id == KILN_N64_CI8) {
            has_room = has_room && tlut_add(&tidied.tlut, stamp) != KILN_NO_INDEX;
        }
    }
    if (!has_room) {
        page.kind.format = format_of(KILN_N64_RGBA16);
    }
    *LIST_PUSH(arena, &gallery->pages) = page;
}
