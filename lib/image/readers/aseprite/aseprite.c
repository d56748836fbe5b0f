/* Aseprite's and LibreSprite's own files: parsed (document.c), and then composed (compose.c). */
#include "base/endian.h"
#include "image/readers/aseprite/document.h"

/* A JPEG may have the signature's two bytes in that place, but not one of these depths too. */
static bool recognises(bytes_t file) {
    const uint32_t depth = file.size >= 14 ? load_le16(file.data + 12) : 32;
    return bytes_hold(file, 4, "\xE0\xA5") && (depth == 8 || depth == 16 || depth == 32);
}

static bool read_aseprite(const reading_t *reading) {
    ase_document_t document = {.reading = reading};
    if (!ase_parse(&document) || !ase_compose(&document)) {
        return false;
    }
    picture_t *picture = reading->picture;
    picture->animations = document.animations.items;
    picture->animation_count = (uint32_t)document.animations.count;
    picture->slices = document.slices.items;
    picture->slice_count = (uint32_t)document.slices.count;
    return true;
}

const picture_reader_t aseprite_reader = {
    "Aseprite file", {".aseprite", ".ase"}, recognises, read_aseprite};
