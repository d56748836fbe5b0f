#include "project/art/tlut.h"

/* Shrinking reads all of a page by one palette. */
void tlut_start(tlut_t *tlut, stamp_kind_t kind) {
    tlut->entries = format_entries(kind.format);
    tlut->most_banks = kind.format->id == KILN_N64_CI4 && !kind.is_shrunk ? TLUT_MOST_BANKS : 1;
    tlut->bank_count = 0;
}

uint32_t tlut_lacks(const tlut_t *tlut, uint32_t bank, const stamp_t *stamp, uint32_t most) {
    if (count_bits(stamp->colour_bits & ~tlut->colour_bits[bank]) > most) {
        return most + 1;
    }
    const uint32_t *held = tlut_bank(tlut, bank);
    const uint32_t *const end = held + tlut->counts[bank];
    uint32_t lacking = 0;
    for (uint32_t i = 0; i < stamp->colour_count && lacking <= most; i++) {
        while (held < end && *held < stamp->colours[i]) {
            held++;
        }
        lacking += held == end || *held != stamp->colours[i];
    }
    return lacking;
}

/* From the top down, so that it needs no second list. */
static void merge(tlut_t *tlut, uint32_t bank, const stamp_t *stamp, uint32_t lacking) {
    uint32_t *colours = &tlut->colours[(size_t)bank * tlut->entries];
    uint32_t held = tlut->counts[bank];
    uint32_t to = held + lacking;
    tlut->counts[bank] = (uint16_t)to;
    tlut->colour_bits[bank] |= stamp->colour_bits;
    for (uint32_t next = stamp->colour_count; to > held;) {
        if (held != 0 && colours[held - 1] >= stamp->colours[next - 1]) {
            next -= colours[held - 1] == stamp->colours[next - 1];
            colours[--to] = colours[--held];
        } else {
            colours[--to] = stamp->colours[--next];
        }
    }
}

uint32_t tlut_add(tlut_t *tlut, const stamp_t *stamp) {
    if (stamp->colour_count == 0 || stamp->colour_count > tlut->entries) {
        return KILN_NO_INDEX;
    }
    uint32_t best = KILN_NO_INDEX;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t bank = 0; bank < tlut->bank_count && fewest != 0; bank++) {
        const uint32_t room = tlut->entries - tlut->counts[bank];
        const uint32_t lacking = tlut_lacks(tlut, bank, stamp, room);
        if (lacking <= room && lacking < fewest) {
            best = bank;
            fewest = lacking;
        }
    }
    if (best == KILN_NO_INDEX && tlut->bank_count < tlut->most_banks) {
        best = tlut->bank_count++;
        tlut->counts[best] = 0;
        tlut->colour_bits[best] = 0;
        fewest = stamp->colour_count;
    }
    if (best != KILN_NO_INDEX) {
        merge(tlut, best, stamp, fewest);
    }
    return best;
}
