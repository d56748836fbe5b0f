#include "project/tables.h"

#include <string.h>

kiln_text string_table_add(string_table_t *table, const char *text) {
    buffer_t *bytes = &table->bytes;
    if (bytes->size == 0) {
        buffer_add_u8(bytes, 0);
    }
    if (*text == '\0') {
        return 0;
    }
    const size_t offset = map_add(bytes->arena, &table->offsets, text, bytes->size);
    if (offset == bytes->size) {
        buffer_add(bytes, text, strlen(text) + 1);
    }
    return (kiln_text)offset;
}

kiln_table file_add_table(buffer_t *file, const void *items, size_t count, size_t size) {
    const size_t offset = buffer_align(file, sizeof(uint32_t));
    if (count != 0) {
        buffer_add(file, items, count * size);
    }
    return (kiln_table){(uint32_t)offset, (uint32_t)count};
}
