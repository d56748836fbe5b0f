/* Packs. An entry that is stored as it is opens in place:
 *
 *     const kiln_pack_entry *entry = kiln_pack_find(&pack, "tiles.tex");
 *     if (entry != NULL) {
 *         status = kiln_texture_open(&tiles, kiln_pack_data(&pack, entry), entry->stored_size);
 *     }
 *
 * A compressed one goes through kiln_unpack() (kiln_unpack.h) first.
 */
#ifndef KILN_PACK_H
#define KILN_PACK_H

#include "kiln_core.h"
#include "kiln_format_pack.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_pack {
    const kiln_pack_record *info;
    const kiln_pack_entry *entries; /* in order of name */
    uint32_t entry_count;
    bool is_whole; /* whether the contents are in memory, and not only the index */
} kiln_pack;

kiln_status kiln_pack_open(kiln_pack *pack, const void *data, size_t size);

/* For a pack that stays on a cartridge or disc. Read its first bytes into a kiln_pack_record, then
 * that record's index_size bytes from the start, and open those. The record alone gives
 * KILN_TRUNCATED if it is a pack's, so it can be checked before its index_size is trusted. To load
 * an entry, read its stored_size bytes from its offset. */
kiln_status kiln_pack_open_index(kiln_pack *pack, const void *index, size_t size);

/* By binary search; NULL if there is none. Letter case counts. */
const kiln_pack_entry *kiln_pack_find(const kiln_pack *pack, const char *name);

static inline const char *kiln_pack_name(const kiln_pack *pack, const kiln_pack_entry *entry) {
    return (const char *)pack->info + entry->name;
}

/* The entry's stored_size bytes; NULL if the entry is, or if only the index was opened. */
static inline const void *kiln_pack_data(const kiln_pack *pack, const kiln_pack_entry *entry) {
    return entry != NULL && pack->is_whole ? (const uint8_t *)pack->info + entry->offset : NULL;
}

#ifdef __cplusplus
}
#endif

#endif
