#include "base/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *text_copy(arena_t *arena, const char *text) {
    return arena_copy(arena, text, strlen(text));
}

const char *text_format(arena_t *arena, const char *format, ...) {
    buffer_t text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return buffer_text(&text);
}

static uint8_t lower_case(char letter) {
    const uint8_t code = (uint8_t)letter;
    return code >= 'A' && code <= 'Z' ? (uint8_t)(code - 'A' + 'a') : code;
}

bool text_equal_any_case(const char *a, const char *b) {
    while (*a != '\0' && lower_case(*a) == lower_case(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_made_of(const char *text, const char *allowed) {
    return *text != '\0' && text[strspn(text, allowed)] == '\0';
}

bool text_to_integer(const char *text, int64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return is_made_of(text, "+-0123456789") && *end == '\0' && errno == 0;
}

/* The tools never call setlocale(), so strtod() reads a point as the decimal mark. */
bool text_to_real(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return is_made_of(text, "+-0123456789.eE") && *end == '\0' && isfinite(*value);
}

bool text_to_reals(arena_t *arena, const char *text, double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(text, ",");
        if ((text[length] == ',') != (i + 1 < count) ||
            !text_to_real(arena_copy(arena, text, length), &values[i])) {
            return false;
        }
        text += length + 1;
    }
    return true;
}

const char *text_parse_size(arena_t *arena, const char *text, void *size) {
    static const char *const units[][3] = {
        {"", "B", "B"}, {"K", "KB", "KiB"}, {"M", "MB", "MiB"}, {"G", "GB", "GiB"}};
    const size_t digits = strspn(text, "0123456789.");
    double number = 0;
    const bool is_number = text_to_real(arena_copy(arena, text, digits), &number);
    for (size_t power = 0; is_number && power < COUNT_OF(units); power++) {
        const double bytes = number * (double)(1U << (10 * power));
        for (size_t i = 0; i < COUNT_OF(units[power]); i++) {
            if (text_equal_any_case(text + digits, units[power][i]) && bytes >= 1 && bytes < 1e15) {
                *(uint64_t *)size = (uint64_t)bytes;
                return NULL;
            }
        }
    }
    return "a size in bytes, or with K, M or G, such as 24M";
}

size_t text_utf8_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return 0;
    }
    const size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

enum {
    LONGEST_SUGGESTED = 96
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Edits from one word to the other, where exchanging two neighbours is one and case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_SUGGESTED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const size_t replaced = above[j - 1] + (lower_case(a[i - 1]) != lower_case(b[j - 1]));
            row[j] = smaller(replaced, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(suggestion_t *suggestion, const char *candidate) {
    const size_t word_length = strlen(suggestion->word);
    const size_t length = strlen(candidate);
    if (word_length > LONGEST_SUGGESTED || length > LONGEST_SUGGESTED) {
        return;
    }
    const size_t distance = edit_distance(suggestion->word, word_length, candidate, length);
    if (distance <= smaller((word_length + 1) / 3, 4) &&
        (suggestion->best == NULL || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *suggestion_hint(arena_t *arena, const suggestion_t *suggestion) {
    if (suggestion->best == NULL) {
        return "";
    }
    return text_format(arena, "; did you mean '%s'?", suggestion->best);
}
