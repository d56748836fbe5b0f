/* Shared by the catalogue and its bundles. Games do not include it. */
#ifndef KILN_LOADING_H
#define KILN_LOADING_H

#include "kiln_catalogue.h"
#include "kiln_format_art.h"
#include "kiln_internal.h"

/* Sizes are summed in 64 bits, so that a damaged pack cannot wrap them round. */
static inline uint64_t kiln_aligned(uint64_t size) {
    return (size + KILN_ALIGNMENT - 1) & ~(uint64_t)(KILN_ALIGNMENT - 1);
}

static inline size_t kiln_size_of(uint64_t size) {
    return size == (size_t)size ? (size_t)size : SIZE_MAX;
}

/* The memory that an entry takes once it is loaded, and besides that while it is. */
typedef struct kiln_demand {
    uint64_t kept, passing;
} kiln_demand;

/* `entry` may be NULL. */
kiln_demand kiln_entry_demand(const kiln_catalogue *catalogue, const kiln_pack_entry *entry);

#endif
