/* Settings as both layouts of a level show them. */
#ifndef DUMP_LEVEL_VALUES_H
#define DUMP_LEVEL_VALUES_H

#include "kiln_value.h"
#include "syntax/json_writer.h"

/* A whole number has no point or exponent. */
void put_level_number(json_writer_t *json, const char *key, float number);

/* A colour is "#rrggbbaa", and a reference is the entity's index, or -1. */
void put_level_value(json_writer_t *json, const char *key, kiln_value value);

void put_level_cells(json_writer_t *json, const uint16_t *cells, size_t count);

size_t count_filled_cells(const uint16_t *cells, size_t count);

/* "big-endian" or "little-endian". */
const char *level_order_name(uint8_t byte_order);

#endif
