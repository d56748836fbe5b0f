#include "base/kiln_file.h"

#include <libdeflate.h>
#include <string.h>

#include "base/endian.h"

static uint32_t header_field(const uint8_t *file, size_t offset) {
    const bool big = file[offsetof(kiln_header, byte_order)] == KILN_BIG_ENDIAN;
    return big ? load_be32(file + offset) : load_le32(file + offset);
}

static uint32_t crc_of(const uint8_t *file, size_t size) {
    return libdeflate_crc32(0, file + KILN_CRC_START, size - KILN_CRC_START);
}

static void store_crc(uint8_t *file, size_t size) {
    const bool big = file[offsetof(kiln_header, byte_order)] == KILN_BIG_ENDIAN;
    (big ? store_be32 : store_le32)(file + offsetof(kiln_header, crc32), crc_of(file, size));
}

/* Turns a file to the other byte order, all but its CRC. Fails if its regions are impossible. */
static bool swap_regions(uint8_t *file, size_t size) {
    const size_t halves = header_field(file, offsetof(kiln_header, halves_offset));
    const size_t bytes = header_field(file, offsetof(kiln_header, bytes_offset));
    if (halves < sizeof(kiln_header) || halves % 4 != 0 || bytes < halves || bytes % 2 != 0 ||
        bytes > size) {
        return false;
    }
    for (size_t at = KILN_FIRST_WORD; at < halves; at += 4) {
        store_be32(file + at, load_le32(file + at));
    }
    for (size_t at = halves; at < bytes; at += 2) {
        store_be16(file + at, load_le16(file + at));
    }
    file[offsetof(kiln_header, byte_order)] ^= KILN_BIG_ENDIAN ^ KILN_LITTLE_ENDIAN;
    return true;
}

void kiln_file_add_sections(buffer_t *file, const kiln_file_sections_t *sections) {
    if (sections->count == 0) {
        return;
    }
    size_t offset = file->size;
    for (size_t i = 0; i < sections->count; i++) {
        buffer_add(file, sections->items[i].words,
                   sections->items[i].word_count * sizeof(uint32_t));
    }
    for (size_t i = 0; i < sections->count; i++) {
        const kiln_file_section_t *section = &sections->items[i];
        const kiln_section_record record = {.tag = section->tag,
                                            .words_offset = (uint32_t)offset,
                                            .word_count = (uint32_t)section->word_count,
                                            .byte_count = (uint32_t)section->bytes.size};
        buffer_add(file, &record, sizeof record);
        offset += section->word_count * sizeof(uint32_t);
    }
    const uint32_t count = (uint32_t)sections->count;
    buffer_add(file, &count, sizeof count);
}

static void add_section_bytes(buffer_t *file, size_t words_end, size_t alignment,
                              const kiln_file_sections_t *sections) {
    for (size_t i = 0; i < sections->count; i++) {
        const size_t record =
            words_end - sizeof(uint32_t) - (sections->count - i) * sizeof(kiln_section_record);
        const uint32_t offset = (uint32_t)buffer_align(file, alignment);
        memcpy(file->data + record + offsetof(kiln_section_record, bytes_offset), &offset,
               sizeof offset);
        buffer_add(file, sections->items[i].bytes.data, sections->items[i].bytes.size);
    }
}

bool kiln_file_seal(job_t *job, place_t source, buffer_t *file, kiln_file_layout_t layout,
                    target_t target) {
    return kiln_file_seal_sections(job, source, file, layout, target, &(kiln_file_sections_t){0});
}

bool kiln_file_seal_sections(job_t *job, place_t source, buffer_t *file, kiln_file_layout_t layout,
                             target_t target, const kiln_file_sections_t *sections) {
    const target_info_t *machine = target_info(target);
    add_section_bytes(file, layout.halves_offset, machine->alignment, sections);
    if (buffer_align(file, machine->alignment) > KILN_FILE_MOST_BYTES) {
        return job_error(job, source, "the output would take %zu MiB, over the limit of %zu MiB",
                         file->size >> 20, KILN_FILE_MOST_BYTES >> 20);
    }
    kiln_header header = {
        .kind = layout.kind,
        .version = layout.version,
        .byte_order = kiln_native_order(),
        .reserved = sections->count != 0 ? KILN_HAS_SECTIONS : 0,
        .size = (uint32_t)file->size,
        .halves_offset = (uint32_t)layout.halves_offset,
        .bytes_offset = (uint32_t)layout.bytes_offset,
    };
    memcpy(header.magic, KILN_MAGIC, sizeof header.magic);
    memcpy(file->data, &header, sizeof header);
    if (machine->byte_order != header.byte_order && !swap_regions(file->data, file->size)) {
        return job_error(job, source, "internal fault: the output's regions are out of order");
    }
    store_crc(file->data, file->size);
    return true;
}

bool kiln_file_has_magic(bytes_t file) {
    const size_t length = sizeof KILN_MAGIC - 1;
    return file.size >= length && memcmp(file.data, KILN_MAGIC, length) == 0;
}

kiln_status kiln_file_to_host(arena_t *arena, bytes_t file, bytes_t *native) {
    if (!kiln_file_has_magic(file)) {
        return KILN_NOT_KILN;
    }
    if (file.size < sizeof(kiln_header)) {
        return KILN_TRUNCATED;
    }
    const uint8_t order = file.data[offsetof(kiln_header, byte_order)];
    const size_t size = header_field(file.data, offsetof(kiln_header, size));
    if ((order != KILN_BIG_ENDIAN && order != KILN_LITTLE_ENDIAN) || size < sizeof(kiln_header)) {
        return KILN_CORRUPT;
    }
    if (size > file.size) {
        return KILN_TRUNCATED;
    }
    if (crc_of(file.data, size) != header_field(file.data, offsetof(kiln_header, crc32))) {
        return KILN_BAD_CRC;
    }
    *native = (bytes_t){file.data, size};
    if (order == kiln_native_order() && (uintptr_t)file.data % KILN_ALIGNMENT == 0) {
        return KILN_OK;
    }
    uint8_t *copy = arena_copy(arena, file.data, size);
    native->data = copy;
    if (order != kiln_native_order() && !swap_regions(copy, size)) {
        return KILN_CORRUPT;
    }
    store_crc(copy, size);
    return KILN_OK;
}

bool kiln_file_check(job_t *job, const char *path, kiln_status status) {
    if (status == KILN_OK) {
        return true;
    }
    const bool is_newer = status == KILN_WRONG_VERSION || status == KILN_UNSUPPORTED;
    return job_error(job, IN_FILE(path), "cannot open it: %s; %s", kiln_status_text(status),
                     is_newer ? "a newer Kiln wrote it, so update this one"
                              : "build it again from its source");
}
