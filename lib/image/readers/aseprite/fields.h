/* Taking the fields of a chunk in turn. Past its end they are zero, and `overran` is set. */
#ifndef IMAGE_READERS_ASEPRITE_FIELDS_H
#define IMAGE_READERS_ASEPRITE_FIELDS_H

#include "base/endian.h"
#include "image/readers/aseprite/document.h"

typedef struct ase_fields {
    bytes_t left;
    bool overran;
} ase_fields_t;

static inline bytes_t ase_take(ase_fields_t *fields, size_t size) {
    fields->overran |= size > fields->left.size;
    const bytes_t taken = {fields->left.data, fields->overran ? 0 : size};
    fields->left = (bytes_t){taken.data + taken.size, fields->left.size - taken.size};
    return taken;
}

static inline uint8_t ase_u8(ase_fields_t *fields) {
    const bytes_t field = ase_take(fields, 1);
    return field.size != 0 ? field.data[0] : 0;
}

static inline uint16_t ase_u16(ase_fields_t *fields) {
    const bytes_t field = ase_take(fields, 2);
    return field.size != 0 ? load_le16(field.data) : 0;
}

static inline uint32_t ase_u32(ase_fields_t *fields) {
    const bytes_t field = ase_take(fields, 4);
    return field.size != 0 ? load_le32(field.data) : 0;
}

static inline bytes_t ase_string(ase_fields_t *fields) {
    return ase_take(fields, ase_u16(fields));
}

/* These are in labels.c. A name is a string made fit to show: valid UTF-8, with no NUL. */
const char *ase_name(const reading_t *reading, arena_t *arena, ase_fields_t *fields);
void ase_read_tags(ase_document_t *document, ase_fields_t *fields);
bool ase_read_slice(ase_document_t *document, ase_fields_t *fields);

#endif
