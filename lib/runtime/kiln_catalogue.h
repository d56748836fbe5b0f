/* Optional: a pack that `kiln build` made, in memory or left on a cartridge. Open it once, and load
 * its levels with kiln_bundle.h.
 */
#ifndef KILN_CATALOGUE_H
#define KILN_CATALOGUE_H

#include "kiln_format_catalogue.h"
#include "kiln_pack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads bytes of the pack. `offset` and `size` are multiples of 8, and `buffer` is aligned to
 * KILN_ALIGNMENT. Returns false if it could not. */
typedef bool (*kiln_reader)(void *context, uint32_t offset, void *buffer, uint32_t size);

/* kiln_inflate() is one. */
typedef kiln_status (*kiln_inflater)(const kiln_pack_entry *entry, const void *stored, void *buffer,
                                     size_t buffer_size, void *workspace, size_t workspace_size);

typedef struct kiln_catalogue {
    kiln_pack pack;
    const kiln_catalogue_record *info;
    const kiln_bundle_record *bundles; /* by id */
    uint32_t bundle_count;
    uint32_t level_count; /* the first so many bundles are levels */
    kiln_reader read;     /* NULL if the pack is in memory */
    void *read_context;

    /* For a pack with deflate entries, set these after opening: see kiln_inflate.h. */
    kiln_inflater inflate;
    void *workspace;
    size_t workspace_size;
} kiln_catalogue;

/* A whole pack in memory. KILN_MISSING if it has no catalogue. */
kiln_status kiln_catalogue_open(kiln_catalogue *catalogue, const void *pack, size_t size);

/* For a pack that stays where it is: the memory for its index and its catalogue. 0 if it cannot be
 * read, or has no catalogue; kiln_catalogue_read() then says why. */
size_t kiln_catalogue_bytes(kiln_reader read, void *context);

/* `memory` is aligned to KILN_ALIGNMENT. A read that fails gives KILN_TRUNCATED. */
kiln_status kiln_catalogue_read(kiln_catalogue *catalogue, kiln_reader read, void *context,
                                void *memory, size_t size);

/* The id of a level or else of a set of sprites, or KILN_NO_INDEX. */
uint32_t kiln_catalogue_find(const kiln_catalogue *catalogue, const char *name);

static inline const char *kiln_catalogue_text(const kiln_catalogue *catalogue, kiln_text text) {
    return (const char *)catalogue->info + catalogue->info->strings.offset + text;
}

/* bundle->needs.count records: the entries to load for it. */
static inline const kiln_need *kiln_catalogue_needs(const kiln_catalogue *catalogue,
                                                    const kiln_bundle_record *bundle) {
    const void *needs = (const uint8_t *)catalogue->info + catalogue->info->needs.offset;
    return (const kiln_need *)needs + bundle->needs.first;
}

/* Any entry, such as a terrain or a sound */

typedef struct kiln_file {
    const void *data; /* in the pack, or in the memory that it was loaded into */
    size_t size;
} kiln_file;

/* The memory that loading it takes: 0 if it can be used where it is, or there is no such entry. */
size_t kiln_file_bytes(const kiln_catalogue *catalogue, const char *name);

/* `memory` is aligned to KILN_ALIGNMENT, and free again past the file's size. KILN_MISSING if there
 * is no such entry. */
kiln_status kiln_file_load(kiln_file *file, const kiln_catalogue *catalogue, const char *name,
                           void *memory, size_t size);

#ifdef __cplusplus
}
#endif

#endif
