#include "kiln_section.h"

#include "kiln_internal.h"

static bool record_holds(const kiln_section_record *record, const kiln_header *header,
                         uint32_t list_offset) {
    return record->words_offset % sizeof(uint32_t) == 0 &&
           kiln_fits(record->words_offset, record->word_count, sizeof(uint32_t), list_offset) &&
           kiln_run_fits(record->bytes_offset, record->byte_count, header->size);
}

kiln_status kiln_sections_open(kiln_sections *sections, const void *data, size_t size) {
    const kiln_header *header = data;
    memset(sections, 0, sizeof *sections);
    if (data == NULL || size < sizeof *header) {
        return KILN_TRUNCATED;
    }
    const bool may_be_index =
        ((const uint8_t *)data)[offsetof(kiln_header, kind)] == KILN_KIND_PACK;
    const kiln_status status =
        kiln_check_header(data, may_be_index ? SIZE_MAX : size, 0, 0, sizeof *header);
    if (status != KILN_OK || (header->reserved & KILN_HAS_SECTIONS) == 0) {
        return status;
    }
    const uint32_t end = header->halves_offset;
    const uint32_t least_end = sizeof *header + sizeof(uint32_t);
    if (end % sizeof(uint32_t) != 0 || end < least_end || end > header->size) {
        return KILN_CORRUPT;
    }
    if (end > size) {
        return KILN_TRUNCATED;
    }
    const uint32_t *count = (const uint32_t *)data + end / sizeof(uint32_t) - 1;
    if (!kiln_fits(least_end, *count, sizeof(kiln_section_record), end)) {
        return KILN_CORRUPT;
    }
    const kiln_section_record *records = (const kiln_section_record *)count - *count;
    const uint32_t list_offset = (uint32_t)((const uint8_t *)records - (const uint8_t *)data);
    for (uint32_t i = 0; i < *count; i++) {
        if (!record_holds(&records[i], header, list_offset)) {
            return KILN_CORRUPT;
        }
    }
    sections->header = header;
    sections->records = records;
    sections->count = *count;
    sections->size = size < header->size ? (uint32_t)size : header->size;
    return KILN_OK;
}

bool kiln_section_find(const kiln_sections *sections, uint32_t tag, kiln_section *section) {
    memset(section, 0, sizeof *section);
    for (uint32_t i = 0; i < sections->count; i++) {
        const kiln_section_record *record = &sections->records[i];
        if (record->tag == tag) {
            const uint8_t *file = (const uint8_t *)sections->header;
            section->words = (const void *)(file + record->words_offset);
            section->word_count = record->word_count;
            section->bytes_offset = record->bytes_offset;
            section->byte_count = record->byte_count;
            if (kiln_run_fits(record->bytes_offset, record->byte_count, sections->size)) {
                section->bytes = file + record->bytes_offset;
            }
            return true;
        }
    }
    return false;
}
