#include "dump/level_values.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

void put_level_number(json_writer_t *json, const char *key, float number) {
    if (fabsf(number) < 0x1p53F && floorf(number) == number) {
        json_put_integer(json, key, (int64_t)number);
    } else {
        json_put_float(json, key, number);
    }
}

void put_level_value(json_writer_t *json, const char *key, kiln_value value) {
    char colour[sizeof "#rrggbbaa"];
    switch (value.type) {
    case KILN_TYPE_INT:
    case KILN_TYPE_ENTITY:
        json_put_integer(json, key, value.as.integer);
        break;
    case KILN_TYPE_FLOAT:
        put_level_number(json, key, value.as.real);
        break;
    case KILN_TYPE_BOOL:
        json_put_bool(json, key, value.as.bits != 0);
        break;
    case KILN_TYPE_STRING:
        json_put_string(json, key, value.as.text);
        break;
    case KILN_TYPE_COLOUR:
        (void)snprintf(colour, sizeof colour, "#%08" PRIx32, value.as.bits);
        json_put_string(json, key, colour);
        break;
    default:
        json_put_null(json, key);
        break;
    }
}

void put_level_cells(json_writer_t *json, const uint16_t *cells, size_t count) {
    json_begin_array(json, "cells", JSON_FLAT);
    for (size_t i = 0; i < count; i++) {
        json_put_integer(json, NULL, cells[i]);
    }
    json_end_array(json);
}

size_t count_filled_cells(const uint16_t *cells, size_t count) {
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        filled += cells[i] != 0;
    }
    return filled;
}

const char *level_order_name(uint8_t byte_order) {
    return byte_order == KILN_BIG_ENDIAN ? "big-endian" : "little-endian";
}
