/* The tables of an art file or a catalogue. Its strings are each there once, with "" first. */
#ifndef PROJECT_TABLES_H
#define PROJECT_TABLES_H

#include "base/buffer.h"
#include "base/map.h"
#include "kiln_format_level.h"

/* Start one with `string_table_t table = {.bytes.arena = arena};`. */
typedef struct string_table {
    buffer_t bytes;
    map_t offsets;
} string_table_t;

/* `text` must outlive the table. */
kiln_text string_table_add(string_table_t *table, const char *text);

/* Adds items to the end of a file, on a multiple of 4 bytes, and says where they are. */
kiln_table file_add_table(buffer_t *file, const void *items, size_t count, size_t size);

#endif
