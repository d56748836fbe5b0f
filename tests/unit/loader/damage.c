#include "loader/damage.h"

kiln_header native_header(uint8_t kind, size_t size) {
    const kiln_header header = {.magic = {'K', 'I', 'L', 'N'},
                                .kind = kind,
                                .version = 1,
                                .byte_order = kiln_native_order(),
                                .size = (uint32_t)size};
    return header;
}

kiln_status walk_copy(walker_t walk, const void *file, size_t size) {
    void *copy = exact_copy(file, size);
    const kiln_status status = walk(copy, size);
    free(copy);
    return status;
}

kiln_status walk_changed(walker_t walk, const void *file, size_t size, const void *field,
                         size_t field_size, uint32_t value) {
    uint8_t *copy = exact_copy(file, size);
    void *place = copy + ((const uint8_t *)field - (const uint8_t *)file);
    if (field_size == sizeof(uint8_t)) {
        *(uint8_t *)place = (uint8_t)value;
    } else if (field_size == sizeof(uint16_t)) {
        *(uint16_t *)place = (uint16_t)value;
    } else {
        *(uint32_t *)place = value;
    }
    const kiln_status status = walk(copy, size);
    free(copy);
    return status;
}

void try_all_damage(walker_t walk, const void *file, size_t size) {
    ck_assert_int_eq(walk_copy(walk, file, size), KILN_OK);
    for (size_t length = 0; length < size; length++) {
        ck_assert_int_eq(walk_copy(walk, file, length), KILN_TRUNCATED);
    }
    for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t)) {
        const uint8_t *field = (const uint8_t *)file + at;
        uint32_t was = 0;
        memcpy(&was, field, sizeof was);
        const uint32_t end = (uint32_t)size;
        const uint32_t values[] = {0,       1,          was - 1,    was + 1,    was + 4,
                                   was * 2, was + 32,   end - 4,    end,        0xFFFF,
                                   0x10000, 0x40000000, 0x80000000, 0xFFFFFFE0, 0xFFFFFFFF};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            walk_changed(walk, file, size, field, sizeof was, values[i]);
        }
    }
}
