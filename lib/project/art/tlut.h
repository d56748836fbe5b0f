/* Exact palettes, as one upload holds them: one of 256 colours or of 16, or the N64's 16 of 16. */
#ifndef PROJECT_ART_TLUT_H
#define PROJECT_ART_TLUT_H

#include "project/art/gallery.h"

#define TLUT_MOST_BANKS 16

typedef struct tlut {
    uint32_t entries, most_banks; /* entries are a bank's */
    uint32_t bank_count;
    uint16_t counts[TLUT_MOST_BANKS];
    uint64_t colour_bits[TLUT_MOST_BANKS]; /* as a stamp's */
    uint32_t colours[256];                 /* each bank's are rising colour_key()s */
} tlut_t;

void tlut_start(tlut_t *tlut, stamp_kind_t kind);

/* Puts the stamp's colours in the bank that lacks fewest. KILN_NO_INDEX if none has room, and then
 * nothing has changed. */
uint32_t tlut_add(tlut_t *tlut, const stamp_t *stamp);

static inline const uint32_t *tlut_bank(const tlut_t *tlut, uint32_t bank) {
    return &tlut->colours[(size_t)bank * tlut->entries];
}

/* How many of the stamp's colours a bank lacks; more than `most` may be given as most + 1. */
uint32_t tlut_lacks(const tlut_t *tlut, uint32_t bank, const stamp_t *stamp, uint32_t most);

#endif
