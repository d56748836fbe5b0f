#include "texture/palette_file.h"

#include <string.h>

#include "image/picture.h"
#include "syntax/decode.h"

typedef struct reader {
    job_t *job;
    place_t place;
    const uint8_t *next, *end; /* the lines that are left */
    const uint8_t *at, *line_end;
    palette_t *palette;
} reader_t;

/* DOS ended a text with Ctrl-Z, and some writers pad one with NULs. */
static bool is_space(uint8_t byte) {
    return byte == ' ' || byte == '\t' || byte == 0x1A || byte == 0;
}

static void skip_spaces(reader_t *reader) {
    while (reader->at < reader->line_end && is_space(*reader->at)) {
        reader->at++;
    }
}

/* Moves to the next line that is neither blank nor a comment. */
static bool next_line(reader_t *reader) {
    while (reader->next < reader->end) {
        const uint8_t *end = reader->at = reader->next;
        while (end < reader->end && *end != '\n' && *end != '\r') {
            end++;
        }
        const bool is_pair = reader->end - end >= 2 && end[0] == '\r' && end[1] == '\n';
        reader->line_end = end;
        reader->next = end + (end < reader->end) + is_pair;
        reader->place.line++;
        skip_spaces(reader);
        if (reader->at < reader->line_end && *reader->at != '#') {
            return true;
        }
    }
    return false;
}

static bool take_text(reader_t *reader, const char *text) {
    const size_t length = strlen(text);
    if ((size_t)(reader->line_end - reader->at) < length || memcmp(reader->at, text, length) != 0) {
        return false;
    }
    reader->at += length;
    skip_spaces(reader);
    return true;
}

static bool take_number(reader_t *reader, uint32_t most, uint32_t *number) {
    const uint8_t *start = reader->at;
    *number = 0;
    while (reader->at < reader->line_end && *reader->at >= '0' && *reader->at <= '9' &&
           *number <= most) {
        *number = *number * 10 + (uint32_t)(*reader->at++ - '0');
    }
    const uint8_t *stop = reader->at;
    skip_spaces(reader);
    return stop != start && *number <= most && (reader->at != stop || stop == reader->line_end);
}

static bool add_colour(job_t *job, place_t place, palette_t *palette, rgba_t colour) {
    if (palette->count == PALETTE_MAX_ENTRIES) {
        return job_error(job, place, "it has over %d colours, which no palette holds",
                         PALETTE_MAX_ENTRIES);
    }
    palette->colours[palette->count++] = colour;
    return true;
}

static bool take_colour(reader_t *reader, size_t channel_count) {
    uint32_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < channel_count; i++) {
        if (!take_number(reader, 255, &channels[i])) {
            return job_error(reader->job, reader->place,
                             "this is not a colour; write red, green%s as numbers from 0 to 255",
                             channel_count == 4 ? ", blue and alpha" : " and blue");
        }
    }
    return add_colour(reader->job, reader->place, reader->palette,
                      (rgba_t){(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2],
                               (uint8_t)channels[3]});
}

static bool read_gimp(reader_t *reader) {
    size_t channel_count = 3;
    while (next_line(reader)) {
        if (take_text(reader, "Channels:")) {
            channel_count = take_text(reader, "RGBA") ? 4 : 3;
        } else if (!take_text(reader, "Name:") && !take_text(reader, "Columns:") &&
                   !take_colour(reader, channel_count)) {
            return false;
        }
    }
    return true;
}

static bool is_black(rgba_t colour) {
    return colour.r == 0 && colour.g == 0 && colour.b == 0 && colour.a == 255;
}

static uint32_t unpadded_count(const palette_t *palette) {
    uint32_t count = palette->count;
    while (count != 0 && is_black(palette->colours[count - 1])) {
        count--;
    }
    return count;
}

/* Editors fill a palette up to 256 entries with black. The first of them may be meant. */
static void drop_padding(const reader_t *reader, uint32_t entries) {
    palette_t *palette = reader->palette;
    const uint32_t count = unpadded_count(palette);
    if (palette->count > entries && count <= entries && palette->count - count > 1) {
        const uint32_t kept = count < entries ? count + 1 : count;
        job_warning(reader->job, WARNING_PICTURE_FLAW, IN_FILE(reader->place.file),
                    "the last %u of its %u colours are black, and the format holds %u, so they are "
                    "left out as padding",
                    palette->count - kept, palette->count, entries);
        palette->count = kept;
    }
}

static bool read_jasc(reader_t *reader) {
    uint32_t count = 0;
    if (!next_line(reader) || !take_text(reader, "0100") || !next_line(reader) ||
        !take_number(reader, PALETTE_MAX_ENTRIES, &count)) {
        return job_error(reader->job, reader->place,
                         "JASC-PAL must be followed by a line of 0100, and one with the number of "
                         "colours, up to %d",
                         PALETTE_MAX_ENTRIES);
    }
    while (next_line(reader)) {
        uint32_t alpha = 255;
        if (!take_colour(reader, 3)) {
            return false;
        }
        if (reader->at != reader->line_end && !take_number(reader, 255, &alpha)) {
            return job_error(reader->job, reader->place,
                             "only an alpha from 0 to 255 may follow red, green and blue");
        }
        reader->palette->colours[reader->palette->count - 1].a = (uint8_t)alpha;
    }
    if (reader->palette->count > count && unpadded_count(reader->palette) <= count) {
        job_warning(
            reader->job, WARNING_PICTURE_FLAW, IN_FILE(reader->place.file),
            "it declares %u colours, so the %u black ones after them are left out as padding",
            count, reader->palette->count - count);
        reader->palette->count = count;
    }
    return reader->palette->count == count ||
           job_error(reader->job, IN_FILE(reader->place.file),
                     "it declares %u colours but lists %u; if none is missing, correct the number "
                     "on its third line",
                     count, reader->palette->count);
}

static bool add_distinct_colours(job_t *job, const picture_t *picture, palette_t *palette) {
    enum {
        SLOT_BITS = 16
    };
    uint16_t *slots = ARENA_NEW(&job->arena, uint16_t, 1 << SLOT_BITS); /* an entry, plus 1 */
    for (size_t i = 0; i < image_area(picture->frames); i++) {
        const rgba_t pixel = picture->frames->pixels[i];
        const rgba_t colour = pixel.a != 0 ? pixel : (rgba_t){0};
        uint16_t slot = (uint16_t)colour_hash(colour, SLOT_BITS);
        while (slots[slot] != 0 &&
               colour_key(palette->colours[slots[slot] - 1]) != colour_key(colour)) {
            slot++;
        }
        if (slots[slot] == 0) {
            if (!add_colour(job, IN_FILE(picture->path), palette, colour)) {
                return false;
            }
            slots[slot] = (uint16_t)palette->count;
        }
    }
    return true;
}

static bool read_picture(job_t *job, const picture_t *picture, uint32_t entries,
                         palette_t *palette) {
    const size_t area = image_area(picture->frames);
    if (picture->indices != NULL) {
        palette->colours = picture->palette;
        palette->count = picture->palette_count < entries ? picture->palette_count : entries;
        for (size_t i = 0; i < area * picture->frame_count; i++) {
            if (picture->indices[i] >= palette->count) {
                palette->count = picture->indices[i] + 1U;
            }
        }
        return true;
    }
    if (area <= entries) {
        *palette = (palette_t){picture->frames->pixels, (uint32_t)area, false};
        return true;
    }
    return add_distinct_colours(job, picture, palette);
}

/* A BOM and then an ASCII character. Less would take pictures and raw palettes for text. */
static bool is_utf16(bytes_t file) {
    return file.size >= 4 && ((memcmp(file.data, "\xFF\xFE", 2) == 0 && file.data[3] == 0) ||
                              (memcmp(file.data, "\xFE\xFF", 2) == 0 && file.data[2] == 0));
}

bool palette_file_decode(job_t *job, const char *path, bytes_t file, uint32_t entries,
                         palette_t *palette) {
    *palette = (palette_t){.colours = ARENA_NEW(&job->arena, rgba_t, PALETTE_MAX_ENTRIES)};
    bytes_t text = file;
    if (is_utf16(file) && !decode_text(job, path, file, &text)) {
        return false;
    }
    reader_t reader = {job, IN_FILE(path), text.data, text.data + text.size, NULL, NULL, palette};
    bool read = false;
    const bool has_line = next_line(&reader);
    if (has_line) {
        take_text(&reader, "\xEF\xBB\xBF");
    }
    if (has_line && take_text(&reader, "GIMP Palette")) {
        read = read_gimp(&reader);
        drop_padding(&reader, entries);
    } else if (has_line && take_text(&reader, "JASC-PAL")) {
        read = read_jasc(&reader);
        drop_padding(&reader, entries);
    } else if (picture_recognised(file) || picture_foreign_kind(file) != NULL) {
        picture_t picture;
        read = picture_decode(job, path, file, 0, &picture) &&
               read_picture(job, &picture, entries, palette);
    } else {
        return job_error(job, IN_FILE(path),
                         "this is not a palette that Kiln reads; save it as a GIMP .gpl, a JASC "
                         ".pal or a PNG");
    }
    return read && (palette->count != 0 || job_error(job, IN_FILE(path), "it lists no colours"));
}

bool palette_file_read(job_t *job, const char *path, uint32_t entries, palette_t *palette) {
    bytes_t file;
    return job_read(job, path, NOWHERE, PICTURE_MOST_BYTES, &file) &&
           palette_file_decode(job, path, file, entries, palette);
}
