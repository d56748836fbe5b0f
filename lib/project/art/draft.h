/* An N64 page that is still being filled: whether stamps fit its space and its palettes. */
#ifndef PROJECT_ART_DRAFT_H
#define PROJECT_ART_DRAFT_H

#include "project/art/packer.h"
#include "project/art/tlut.h"

#define DRAFT_MOST_STAMPS 256

typedef struct draft {
    stamp_kind_t kind;
    extent_t shape;
    uint32_t count;
    uint32_t free_area;
    packer_t packer;
    tlut_t tlut; /* which adding the stamps again, in this order, gives again */
    uint32_t stamps[DRAFT_MOST_STAMPS];
    struct {
        uint8_t u, v;
    } places[DRAFT_MOST_STAMPS];
} draft_t;

void draft_start(draft_t *draft, stamp_kind_t kind, extent_t shape);

/* Whether a page of one kind can hold a stamp of the other, with nothing lost. */
bool draft_kind_takes(stamp_kind_t page, stamp_kind_t stamp);

/* Each of these changes nothing if it fails. This one moves no stamp. */
bool draft_add(const gallery_t *gallery, draft_t *draft, uint32_t stamp);

/* Lays the page out again without `gone`, which may be KILN_NO_INDEX, and with those that come. */
bool draft_redo(gallery_t *gallery, draft_t *draft, uint32_t gone, const uint32_t *coming,
                uint32_t coming_count);

/* Adds it to the gallery's pages. */
void draft_finish(gallery_t *gallery, draft_t *draft);

#endif
