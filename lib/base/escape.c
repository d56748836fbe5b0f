#include "base/escape.h"

#include <string.h>

#include "base/text.h"

static bool is_control(const uint8_t *at) {
    const bool is_c1 = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
    return at[0] < ' ' || at[0] == 0x7F || is_c1;
}

void escape_for_terminal(buffer_t *out, const char *text) {
    while (*text != '\0') {
        const size_t length = text_utf8_length(text);
        if (length == 0 || is_control((const uint8_t *)text)) {
            buffer_format(out, "\\x%02x", (uint8_t)*text++);
        } else {
            buffer_add(out, text, length);
            text += length;
        }
    }
}

void escape_json_string(buffer_t *out, const char *text) {
    buffer_add_u8(out, '"');
    while (*text != '\0') {
        const uint8_t *at = (const uint8_t *)text;
        const size_t length = text_utf8_length(text);
        if (length == 0) {
            buffer_add_text(out, "\\ufffd");
        } else if (is_control(at)) {
            buffer_format(out, "\\u%04x", at[length - 1]);
        } else if (*at == '"' || *at == '\\') {
            buffer_format(out, "\\%c", *at);
        } else {
            buffer_add(out, at, length);
        }
        text += length != 0 ? length : 1;
    }
    buffer_add_u8(out, '"');
}

void escape_c_string(buffer_t *out, const char *text) {
    buffer_add_u8(out, '"');
    for (const uint8_t *at = (const uint8_t *)text; *at != 0; at++) {
        if (*at < ' ' || *at > '~' || strchr("\"\\?*", *at) != NULL) {
            buffer_format(out, "\\%03o", *at);
        } else {
            buffer_add_u8(out, *at);
        }
    }
    buffer_add_u8(out, '"');
}

static bool is_lower(uint8_t code) {
    return code >= 'a' && code <= 'z';
}

static bool is_upper(uint8_t code) {
    return code >= 'A' && code <= 'Z';
}

static bool is_letter_or_digit(uint8_t code) {
    return is_lower(code) || is_upper(code) || (code >= '0' && code <= '9');
}

static void add_name(buffer_t *out, const char *text, bool as_constant) {
    uint8_t previous = 'A';
    for (const uint8_t *at = (const uint8_t *)text; *at != 0; previous = *at++) {
        if (!is_letter_or_digit(*at)) {
            if (is_letter_or_digit(previous)) {
                buffer_add_u8(out, '_');
            }
            continue;
        }
        if (as_constant && is_upper(*at) && is_lower(previous)) {
            buffer_add_u8(out, '_');
        }
        buffer_add_u8(out, as_constant && is_lower(*at) ? (uint8_t)(*at - 'a' + 'A') : *at);
    }
}

void escape_c_name(buffer_t *out, const char *text) {
    add_name(out, text, false);
}

void escape_c_constant(buffer_t *out, const char *text) {
    add_name(out, text, true);
}
