/* What an artist names in a document: tags, which are runs of frames, and slices. */
#include <inttypes.h>

#include "base/text.h"
#include "image/readers/aseprite/fields.h"

enum {
    SLICE_HAS_CENTRE = 1,
    SLICE_HAS_PIVOT = 2
};

const char *ase_name(const reading_t *reading, arena_t *arena, ase_fields_t *fields) {
    const bytes_t stored = ase_string(fields);
    char *name = arena_copy(arena, stored.data, stored.size);
    bool mended = false;
    for (size_t at = 0; at < stored.size;) {
        const size_t length = name[at] != '\0' ? text_utf8_length(name + at) : 0;
        if (length == 0) {
            name[at++] = '_';
            mended = true;
        }
        at += length;
    }
    if (mended) {
        reading_pass_over(reading, "a name is not UTF-8, and is taken as '%.60s'", name);
    }
    return name;
}

static void add_animation(ase_document_t *document, picture_animation_t animation) {
    const reading_t *reading = document->reading;
    const uint32_t last = document->frame_count - 1;
    const bool is_empty = animation.first > animation.last || animation.first > last;
    if (is_empty || animation.last > last) {
        reading_pass_over(reading,
                          "the tag '%.60s' is for frames %" PRIu32 " to %" PRIu32 " of %" PRIu32
                          ", so it %s",
                          animation.name, animation.first + 1, animation.last + 1, last + 1,
                          is_empty ? "is left out" : "ends at the last");
        animation.last = last;
    }
    if (!is_empty) {
        *LIST_PUSH(&reading->job->arena, &document->animations) = animation;
    }
}

void ase_read_tags(ase_document_t *document, ase_fields_t *fields) {
    const reading_t *reading = document->reading;
    const uint32_t count = ase_u16(fields);
    ase_take(fields, 8);
    for (uint32_t i = 0; i < count; i++) {
        picture_animation_t animation = {0};
        animation.first = ase_u16(fields);
        animation.last = ase_u16(fields);
        const uint8_t direction = ase_u8(fields);
        animation.repeats = ase_u16(fields);
        ase_take(fields, 10);
        animation.name = ase_name(reading, &reading->job->arena, fields);
        if (fields->overran) {
            return;
        }
        if (direction <= PICTURE_PING_PONG_REVERSE) {
            animation.direction = (picture_direction_t)direction;
        } else {
            reading_pass_over(reading, "the tag '%.60s' has an unknown direction, and runs forward",
                              animation.name);
        }
        add_animation(document, animation);
    }
}

static picture_box_t read_box(ase_fields_t *fields) {
    picture_box_t box;
    box.x = (int32_t)ase_u32(fields);
    box.y = (int32_t)ase_u32(fields);
    box.width = ase_u32(fields);
    box.height = ase_u32(fields);
    return box;
}

/* The flags say what any key of the slice has; one without it holds a value that means none. */
static picture_slice_key_t read_key(ase_fields_t *fields, uint32_t flags) {
    picture_slice_key_t key = {.frame = ase_u32(fields)};
    key.box = read_box(fields);
    if ((flags & SLICE_HAS_CENTRE) != 0) {
        key.centre = read_box(fields);
        key.has_centre = key.centre.width != 0 && key.centre.height != 0;
    }
    if ((flags & SLICE_HAS_PIVOT) != 0) {
        const int32_t x = (int32_t)ase_u32(fields);
        const int32_t y = (int32_t)ase_u32(fields);
        key.has_pivot = x != INT32_MIN || y != INT32_MIN;
        key.pivot_x = key.has_pivot ? x : 0;
        key.pivot_y = key.has_pivot ? y : 0;
    }
    return key;
}

bool ase_read_slice(ase_document_t *document, ase_fields_t *fields) {
    const reading_t *reading = document->reading;
    arena_t *arena = &reading->job->arena;
    const uint32_t count = ase_u32(fields);
    const uint32_t flags = ase_u32(fields);
    ase_take(fields, 4);
    const char *name = ase_name(reading, arena, fields);
    LIST(picture_slice_key_t) keys = {0};
    for (uint32_t i = 0; i < count; i++) {
        const picture_slice_key_t key = read_key(fields, flags);
        if (fields->overran) {
            return true;
        }
        if (i != 0 && key.frame <= keys.items[i - 1].frame) {
            return reading_damaged(reading, "the keys of the slice '%.60s' are out of order", name);
        }
        *LIST_PUSH(arena, &keys) = key;
    }
    *LIST_PUSH(arena, &document->slices) = (picture_slice_t){name, keys.items, count};
    return true;
}
