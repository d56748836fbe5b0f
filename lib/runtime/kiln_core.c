#include "kiln_internal.h"

bool kiln_fits(uint32_t offset, uint32_t count, uint32_t item_size, uint32_t limit) {
    return (uint64_t)count * item_size + offset <= limit;
}

int32_t kiln_compare_text(const char *a, const char *b) {
    while (*a == *b && *a != '\0') {
        a++;
        b++;
    }
    return (uint8_t)*a - (uint8_t)*b;
}

/* Spelt out, in less code than a call to compare them. */
static bool has_magic(const uint8_t *magic) {
    return magic[0] == KILN_MAGIC[0] && magic[1] == KILN_MAGIC[1] && magic[2] == KILN_MAGIC[2] &&
           magic[3] == KILN_MAGIC[3];
}

/* A kind of 0 accepts any kind and version. */
kiln_status kiln_check_header(const void *data, size_t size, uint32_t kind, uint32_t version,
                              uint32_t record_size) {
    if (data == NULL || size < sizeof(kiln_header)) {
        return KILN_TRUNCATED;
    }
    if ((uintptr_t)data % sizeof(uint32_t) != 0) {
        return KILN_MISALIGNED;
    }
    const kiln_header *header = data;
    if (!has_magic(header->magic)) {
        return KILN_NOT_KILN;
    }
    if (header->byte_order != kiln_native_order()) {
        return KILN_WRONG_BYTE_ORDER;
    }
    if (kind != 0 && header->kind != kind) {
        return KILN_WRONG_KIND;
    }
    if (kind != 0 && header->version != version) {
        return KILN_WRONG_VERSION;
    }
    if (header->size > size) {
        return KILN_TRUNCATED;
    }
    return header->size < record_size ? KILN_CORRUPT : KILN_OK;
}

kiln_status kiln_verify(const void *data, size_t size) {
    const kiln_status status = kiln_check_header(data, size, 0, 0, sizeof(kiln_header));
    if (status != KILN_OK) {
        return status;
    }
    /* Four bits a step: four times the speed of one, for a sixteenth of the usual table. */
    static const uint32_t steps[16] = {0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC,
                                       0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
                                       0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C,
                                       0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C};
    const kiln_header *header = data;
    const uint8_t *bytes = data;
    uint32_t crc = 0xFFFFFFFF;
    for (uint32_t at = KILN_CRC_START; at < header->size; at++) {
        crc ^= bytes[at];
        crc = crc >> 4 ^ steps[crc & 15];
        crc = crc >> 4 ^ steps[crc & 15];
    }
    return ~crc == header->crc32 ? KILN_OK : KILN_BAD_CRC;
}

const char *kiln_status_text(kiln_status status) {
    /* One string, because a table of pointers would be a third larger. */
    const char *text = "ok\0not a Kiln file\0wrong byte order\0wrong kind\0wrong version\0"
                       "truncated\0misaligned\0corrupt\0bad CRC\0no room\0unsupported\0missing\0";
    for (uint32_t skip = (uint32_t)status; skip > 0 && *text != '\0'; text++) {
        if (text[1] == '\0') {
            text++;
            skip--;
        }
    }
    return text;
}
