/* The byte order of a classic level. Its strings have none, and only the schema tells where they
 * are, so it cannot be turned as a whole as Kiln's own files are.
 */
#ifndef LEVEL_CLASSIC_ORDER_H
#define LEVEL_CLASSIC_ORDER_H

#include "level/schema/schema.h"

/* KILN_BIG_ENDIAN or KILN_LITTLE_ENDIAN, or 0 if the file does not start as a classic level. */
uint8_t classic_byte_order(bytes_t file);

/* Turns a classic level to `order`, in place. It stays within a damaged one, and leaves the damage
 * for kiln_classic_open() to find. */
void classic_set_byte_order(uint8_t *file, size_t size, const schema_t *schema, uint8_t order);

#endif
