#include "level/classic_order.h"

#include "base/endian.h"
#include "kiln_format_classic.h"

typedef struct cursor {
    uint8_t *file;
    size_t at, size;
    bool is_big_endian; /* before the turn */
} cursor_t;

uint8_t classic_byte_order(bytes_t file) {
    if (file.size < sizeof(uint16_t)) {
        return 0;
    }
    if (load_be16(file.data) == KILN_CLASSIC_MAGIC) {
        return KILN_BIG_ENDIAN;
    }
    return load_le16(file.data) == KILN_CLASSIC_MAGIC ? KILN_LITTLE_ENDIAN : 0;
}

static bool has_field(const cursor_t *cursor) {
    return cursor->at + sizeof(uint16_t) <= cursor->size;
}

/* Turns `count` fields, and gives the value of the last; 0 past the end. */
static uint16_t turn(cursor_t *cursor, size_t count) {
    uint16_t value = 0;
    for (; count > 0 && has_field(cursor); count--, cursor->at += sizeof value) {
        uint8_t *field = cursor->file + cursor->at;
        value = cursor->is_big_endian ? load_be16(field) : load_le16(field);
        store_be16(field, load_le16(field));
    }
    return count == 0 ? value : 0;
}

void classic_set_byte_order(uint8_t *file, size_t size, const schema_t *schema, uint8_t order) {
    const uint8_t present = classic_byte_order((bytes_t){file, size});
    if (present == order) {
        return;
    }
    cursor_t cursor = {.size = size, .is_big_endian = present == KILN_BIG_ENDIAN};
    cursor.file = file;
    uint32_t entities = turn(&cursor, 2);
    turn(&cursor, 2);
    for (; entities > 0; entities--) {
        uint32_t settings = turn(&cursor, sizeof(kiln_classic_entity) / sizeof(uint16_t));
        for (; settings > 0 && has_field(&cursor); settings--) {
            const uint16_t id = turn(&cursor, 1);
            const uint16_t value = turn(&cursor, 1);
            if (id <= schema->setting_names.count &&
                schema->setting_types[id] == KILN_TYPE_STRING) {
                cursor.at += (value / 2U + 1) * sizeof(uint16_t);
            }
        }
    }
    turn(&cursor, size);
}
