#include "syntax/decode.h"

#include <string.h>

#include "base/endian.h"

place_t decode_place(const char *path, bytes_t text, size_t offset) {
    place_t place = {.file = path, .line = 1, .column = 1};
    for (size_t i = 0; i < offset && i < text.size; i++) {
        place.line += text.data[i] == '\n';
        place.column = text.data[i] == '\n' ? 1 : place.column + 1;
    }
    return place;
}

static void add_utf8(buffer_t *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const uint32_t more = 0U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_u8(out, (uint8_t)(leads[more] | code >> 6 * more));
    for (uint32_t left = more; left > 0; left--) {
        buffer_add_u8(out, (uint8_t)(0x80 | (code >> 6 * (left - 1) & 0x3F)));
    }
}

static bool from_utf16(job_t *job, const char *path, bytes_t file, bool big_endian, bytes_t *text) {
    uint16_t (*const load)(const uint8_t *) = big_endian ? load_be16 : load_le16;
    buffer_t out = {.arena = &job->arena};
    buffer_reserve(&out, file.size / 2 + 1);
    size_t at = 0;
    for (; at + 2 <= file.size; at += 2) {
        uint32_t code = load(file.data + at);
        if ((code & 0xF800) == 0xD800) {
            const uint32_t low = at + 4 <= file.size ? load(file.data + at + 2) : 0;
            if (code >= 0xDC00 || (low & 0xFC00) != 0xDC00) {
                break;
            }
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            at += 2;
        }
        add_utf8(&out, code);
    }
    if (at != file.size) {
        return job_error(job, decode_place(path, buffer_bytes(&out), out.size),
                         "this UTF-16 text has half a character here; save it again as UTF-8");
    }
    buffer_add_u8(&out, 0);
    *text = (bytes_t){out.data, out.size - 1};
    return true;
}

bool decode_text(job_t *job, const char *path, bytes_t file, bytes_t *text) {
    *text = file;
    if (file.size >= 2) {
        /* Without a BOM, the first character of any text that we read is ASCII. */
        const uint16_t first = load_be16(file.data);
        const bool big_endian = first == 0xFEFF || (first != 0 && first < 0x80);
        const bool little_endian = first == 0xFFFE || (first != 0 && (first & 0x80FF) == 0);
        if ((big_endian || little_endian) && !from_utf16(job, path, file, big_endian, text)) {
            return false;
        }
    }
    if (text->size >= 3 && memcmp(text->data, "\xEF\xBB\xBF", 3) == 0) {
        *text = (bytes_t){text->data + 3, text->size - 3};
    }
    const uint8_t *nul = memchr(text->data, 0, text->size);
    return nul == NULL ||
           job_error(job, decode_place(path, *text, (size_t)(nul - text->data)),
                     "there is a zero byte here, so this is not text in UTF-8 or UTF-16");
}
