/* What the loader's tests share. They use nothing of the host's libraries and only the part of
 * Check that cross/check.h has, so that they also run on MIPS and PowerPC.
 */
#ifndef LOADER_DAMAGE_H
#define LOADER_DAMAGE_H

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "loader/walk.h"

void add_tests(TCase *tests);

/* A header in this CPU's order, with no CRC. */
kiln_header native_header(uint8_t kind, size_t size);

/* Walks an exact copy. */
kiln_status walk_copy(walker_t walk, const void *file, size_t size);

/* The file must open, and every truncation of it must not. Then each of its words is set in turn
 * to values that are likely to mislead, and whatever still opens is walked. */
void try_all_damage(walker_t walk, const void *file, size_t size);

/* The status of a copy of `file`, a struct, after `field` is set to `value`. */
#define status_with(walk, file, field, value)                                                      \
    walk_changed(walk, &(file), sizeof(file), &(file).field, sizeof((file).field), value)
kiln_status walk_changed(walker_t walk, const void *file, size_t size, const void *field,
                         size_t field_size, uint32_t value);

#endif
