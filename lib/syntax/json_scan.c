#include "syntax/json_scan.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PLAIN_DIGITS = 15, /* exact in a double */
    MOST_HEX_DIGITS = 13,   /* likewise */
    LONGEST_NUMBER = 62     /* cJSON stops reading there */
};

#define HEX_DIGITS "0123456789abcdefABCDEF"

static bool scan_value(json_scan_t *scan, json_t *node, uint32_t depth);

static place_t here(const json_scan_t *scan) {
    return (place_t){scan->path, scan->line, (uint32_t)(scan->at - scan->line_start) + 1, NULL};
}

static bool fail(const json_scan_t *scan, const char *cause) {
    return job_error(scan->job, here(scan), "%s", cause);
}

static bool expected(const json_scan_t *scan, const char *what) {
    const char *found = (const char *)scan->at;
    if (*found == '\0') {
        return job_error(scan->job, here(scan),
                         "expected %s, but the file ends; it may be cut short or half saved", what);
    }
    if (text_starts_with(found, "<<<<<<<")) {
        return fail(scan, "this is the mark of a merge conflict; resolve it");
    }
    const size_t length = text_utf8_length(found);
    return job_error(scan->job, here(scan), "expected %s, but found '%.*s'", what,
                     length != 0 ? (int)length : 1, found);
}

static inline void emit(json_scan_t *scan, const void *text, size_t size) {
    scan->strict_bytes += size;
    if (scan->nodes != NULL) {
        memcpy(scan->strict + scan->strict_bytes - size, text, size);
    }
}

/* Commas are made afresh, since some items are left out and the last may have had one. */
static void emit_comma(json_scan_t *scan) {
    if (scan->strict_bytes != scan->opened_at) {
        emit(scan, ",", 1);
    }
}

static bool is_digit(uint8_t letter) {
    return letter >= '0' && letter <= '9';
}

/* A word of JavaScript may have any letter, and may spell one as an escape. */
static bool is_word_letter(uint8_t letter) {
    return is_digit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') ||
           letter == '_' || letter == '$' || letter == '\\' || letter >= 0x80;
}

static void step(json_scan_t *scan) {
    const uint8_t passed = *scan->at++;
    if (passed == '\n' || (passed == '\r' && *scan->at != '\n')) {
        scan->line++;
        scan->line_start = scan->at;
    }
}

/* A comment that never ends is left for the caller to stumble on. */
static void skip_space_and_comments(json_scan_t *scan) {
    for (;;) {
        const char *at = (const char *)scan->at;
        const char *end = NULL;
        if (*at == ' ' || *at == '\t') {
            scan->at++;
        } else if (*at == '\n' || *at == '\r') {
            step(scan);
        } else if (at[0] == '/' && at[1] == '/') {
            scan->at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*' && (end = strstr(at + 2, "*/")) != NULL) {
            while (scan->at != (const uint8_t *)end + 2) {
                step(scan);
            }
        } else {
            return;
        }
    }
}

static inline void skip_space(json_scan_t *scan) {
    if (*scan->at <= ' ' || *scan->at == '/') {
        skip_space_and_comments(scan);
    }
}

/* -1 unless there are `count` hexadecimal digits. */
static int32_t hex_at(const uint8_t *at, size_t count) {
    int32_t code = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t letter = at[i] | 0x20;
        if (!is_digit(at[i]) && (letter < 'a' || letter > 'f')) {
            return -1;
        }
        code = code * 16 + (is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
    }
    return code;
}

/* The character of \u00E9, or of JavaScript's \xE9 and \u{E9}; -1 if its digits are lacking. */
static int32_t escaped_code(const json_scan_t *scan, size_t *length) {
    const uint8_t *at = scan->at;
    if (at[1] == 'u' && at[2] == '{' && scan->is_script) {
        const size_t digits = strspn((const char *)at + 3, HEX_DIGITS);
        const int32_t code = digits <= 6 && at[3 + digits] == '}' ? hex_at(at + 3, digits) : -1;
        *length = digits + 4;
        return digits != 0 && code <= 0x10FFFF ? code : -1;
    }
    *length = at[1] == 'x' ? 4 : 6;
    return hex_at(at + 2, *length - 2);
}

static void emit_code(json_scan_t *scan, int32_t code) {
    if (code > 0xFFFF) {
        emit_code(scan, 0xD800 + ((code - 0x10000) >> 10));
        code = 0xDC00 + (code & 0x3FF);
    }
    char escape[sizeof "\\u0000"];
    (void)snprintf(escape, sizeof escape, "\\u%04X", (uint16_t)code);
    emit(scan, escape, sizeof escape - 1);
}

static bool scan_unicode_escape(json_scan_t *scan) {
    size_t length = 0;
    const int32_t code = escaped_code(scan, &length);
    if (code < 0) {
        return fail(scan, "this escape lacks its hexadecimal digits; write a backslash as \\\\");
    }
    if (code == 0) {
        return fail(scan, "text cannot hold \\u0000, which would cut it short; remove it");
    }
    emit_code(scan, code);
    if (code >= 0xD800 && code <= 0xDFFF) {
        const uint8_t *next = scan->at + length;
        const int32_t low = next[0] == '\\' && next[1] == 'u' ? hex_at(next + 2, 4) : -1;
        if (code >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) {
            return fail(scan, "this escape is half of a surrogate pair, and so no character");
        }
        emit_code(scan, low);
        length += 6;
    }
    scan->at += length;
    return true;
}

static bool scan_escape(json_scan_t *scan) {
    const uint8_t letter = scan->at[1];
    if (letter == 'u' || (letter == 'x' && scan->is_script)) {
        return scan_unicode_escape(scan);
    }
    if (letter == '\0') {
        scan->at++;
        return expected(scan, "the rest of the text");
    }
    if (scan->is_script && strchr("'`$v", letter) != NULL) {
        emit_code(scan, letter == 'v' ? '\v' : letter);
    } else if (strchr("\"\\/bfnrt", letter) != NULL) {
        emit(scan, scan->at, 2);
    } else {
        return fail(scan, "JSON has no such escape; write a backslash as \\\\");
    }
    scan->at += 2;
    return true;
}

static bool is_ordinary(uint8_t letter) {
    return letter > '\'' ? letter < 0x80 && letter != '\\' && letter != '`' : letter == ' ';
}

static bool scan_character(json_scan_t *scan, uint8_t quote) {
    const uint8_t letter = *scan->at;
    if (letter == '\\') {
        return scan_escape(scan);
    }
    if (letter == '\0') {
        return expected(scan, "a closing quote");
    }
    if (quote == '`' && text_starts_with((const char *)scan->at, "${")) {
        return fail(scan, "this text is computed when the game runs; give the level's own file");
    }
    if (quote == '`' && (letter == '\n' || letter == '\r')) {
        scan->at += letter == '\r' && scan->at[1] == '\n';
        step(scan);
        emit_code(scan, '\n');
        return true;
    }
    if (letter == '\n' || letter == '\r') {
        return fail(scan,
                    "the line ends inside a text; close its quote, or write the break as \\n");
    }
    const size_t length = text_utf8_length((const char *)scan->at);
    if (length == 0) {
        return job_error(scan->job, here(scan),
                         "the byte 0x%02X is not valid UTF-8; save the file as UTF-8", letter);
    }
    emit(scan, "\\", letter == '"');
    emit(scan, scan->at, length);
    scan->at += length;
    return true;
}

static bool is_quote(const json_scan_t *scan) {
    return *scan->at == '"' || (scan->is_script && (*scan->at == '\'' || *scan->at == '`'));
}

static bool scan_string(json_scan_t *scan) {
    const uint8_t *quote = scan->at++;
    emit(scan, "\"", 1);
    for (;;) {
        const uint8_t *end = scan->at;
        while (is_ordinary(*end)) {
            end++;
        }
        emit(scan, scan->at, (size_t)(end - scan->at));
        scan->at = end;
        if (*end == *quote) {
            break;
        }
        if (!scan_character(scan, *quote)) {
            return false;
        }
    }
    emit(scan, "\"", 1);
    scan->text_bytes += (size_t)(scan->at++ - quote);
    return true;
}

static bool scan_key(json_scan_t *scan) {
    if (is_quote(scan)) {
        return scan_string(scan);
    }
    const uint8_t *start = scan->at;
    emit(scan, "\"", 1);
    while (scan->is_script && is_word_letter(*scan->at)) {
        if (!scan_character(scan, 0)) {
            return false;
        }
    }
    emit(scan, "\"", 1);
    scan->text_bytes += (size_t)(scan->at - start) + 1;
    return scan->at != start || expected(scan, "a key in double quotes");
}

static size_t skip_digits(json_scan_t *scan) {
    const uint8_t *start = scan->at;
    while (is_digit(*scan->at)) {
        scan->at++;
    }
    return (size_t)(scan->at - start);
}

/* From its "0x". A minifier writes a long number so when that saves a character. */
static bool scan_hexadecimal(json_scan_t *scan, bool is_negative) {
    const char *digits = (const char *)scan->at + 2;
    const size_t count = strspn(digits, HEX_DIGITS);
    if (count == 0 || count > MOST_HEX_DIGITS) {
        return job_error(scan->job, here(scan), "a hexadecimal number must have 1 to %d digits",
                         MOST_HEX_DIGITS);
    }
    char decimal[24];
    (void)snprintf(decimal, sizeof decimal, "%s%llu", is_negative ? "-" : "",
                   strtoull(digits - 2, NULL, 16));
    emit(scan, decimal, strlen(decimal));
    scan->at += 2 + count;
    return true;
}

static bool scan_number(json_scan_t *scan, json_t *node) {
    const uint8_t *start = scan->at;
    node->kind = JSON_NUMBER;
    node->as.number = NAN;
    scan->at += *scan->at == '-';
    if (scan->is_script && text_starts_with((const char *)scan->at, "0x")) {
        return scan_hexadecimal(scan, *start == '-');
    }
    size_t digits = skip_digits(scan);
    if (*scan->at == '.') {
        scan->at++;
        digits += skip_digits(scan);
    }
    if (digits != 0 && (*scan->at | 0x20) == 'e') {
        scan->at += scan->at[1] == '-' || scan->at[1] == '+' ? 2 : 1;
        digits = skip_digits(scan);
    }
    if (digits == 0) {
        return expected(scan, "a digit");
    }
    if (scan->at - start > LONGEST_NUMBER) {
        scan->at = start;
        return job_error(scan->job, here(scan), "this number is over the limit of %d characters",
                         LONGEST_NUMBER);
    }
    emit(scan, "0", *start == '.');
    emit(scan, start, (size_t)(scan->at - start));
    return true;
}

static bool scan_plain_number(json_scan_t *scan, json_t *node) {
    const uint8_t *at = scan->at;
    int64_t number = 0;
    for (; is_digit(*at) && at - scan->at < MOST_PLAIN_DIGITS; at++) {
        number = number * 10 + (*at - '0');
    }
    if (at == scan->at || is_digit(*at) || *at == '.' || *at == 'x' || (*at | 0x20) == 'e') {
        return false;
    }
    scan->at = at;
    node->kind = JSON_NUMBER;
    node->as.number = (double)number;
    return true;
}

static bool scan_word(json_scan_t *scan, json_t *node) {
    static const struct {
        const char *word, *strict;
        json_kind_t kind;
    } words[] = {
        {"true", "true", JSON_BOOL}, {"false", "false", JSON_BOOL}, {"null", "null", JSON_NULL},
        {"!0", "true", JSON_BOOL},   {"!1", "false", JSON_BOOL},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_starts_with((const char *)scan->at, words[i].word) &&
            (scan->is_script || *scan->at != '!')) {
            scan->at += strlen(words[i].word);
            emit(scan, words[i].strict, strlen(words[i].strict));
            node->kind = words[i].kind;
            return true;
        }
    }
    return expected(scan, "a value");
}

static inline json_t *new_node(json_scan_t *scan, json_t *parent) {
    scan->value_count++;
    if (scan->nodes == NULL) {
        return &scan->spare;
    }
    json_t *node = &scan->nodes[scan->value_count];
    node->line = scan->line;
    node->column = here(scan).column;
    json_append(parent, node);
    return node;
}

static bool scan_member(json_scan_t *scan, json_t *node, uint32_t depth) {
    emit_comma(scan);
    if (!scan_key(scan)) {
        return false;
    }
    skip_space(scan);
    if (*scan->at != ':') {
        return expected(scan, "':'");
    }
    emit(scan, scan->at++, 1);
    skip_space(scan);
    return scan_value(scan, node, depth);
}

static bool scan_item(json_scan_t *scan, json_t *node, uint32_t depth) {
    if (scan_plain_number(scan, node)) {
        return true;
    }
    emit_comma(scan);
    return scan_value(scan, node, depth);
}

static bool has_room(const json_scan_t *scan, size_t objects_in_array) {
    if (objects_in_array > JSON_MOST_OBJECTS) {
        return job_error(
            scan->job, here(scan),
            "the array has more than the limit of %zu entities, tiles or other objects; split it",
            JSON_MOST_OBJECTS);
    }
    return scan->value_count < JSON_MOST_VALUES ||
           job_error(scan->job, here(scan),
                     "the file has more than the limit of %zu values; split it", JSON_MOST_VALUES);
}

static bool scan_container(json_scan_t *scan, json_t *container, uint32_t depth) {
    if (depth == JSON_MOST_DEPTH) {
        return job_error(scan->job, here(scan), "values are nested past the limit of %u deep",
                         JSON_MOST_DEPTH);
    }
    const bool is_object = *scan->at == '{';
    const uint8_t closing = is_object ? '}' : ']';
    container->kind = is_object ? JSON_OBJECT : JSON_ARRAY;
    emit(scan, scan->at++, 1);
    scan->opened_at = scan->strict_bytes;
    size_t objects = 0;
    for (skip_space(scan); *scan->at != closing; skip_space(scan)) {
        objects += *scan->at == '{';
        if (!has_room(scan, objects)) {
            return false;
        }
        json_t *node = new_node(scan, container);
        if (!(is_object ? scan_member(scan, node, depth + 1) : scan_item(scan, node, depth + 1))) {
            return false;
        }
        skip_space(scan);
        if (*scan->at == ',') {
            scan->at++;
        } else if (*scan->at != closing) {
            return expected(scan, is_object ? "',' or '}'" : "',' or ']'");
        }
    }
    emit(scan, scan->at++, 1);
    return true;
}

static bool scan_value(json_scan_t *scan, json_t *node, uint32_t depth) {
    const uint8_t first = *scan->at;
    if (first == '{' || first == '[') {
        return scan_container(scan, node, depth);
    }
    if (is_quote(scan)) {
        node->kind = JSON_STRING;
        return scan_string(scan);
    }
    if (is_digit(first) || first == '-' || first == '.') {
        return scan_number(scan, node);
    }
    return scan_word(scan, node);
}

bool json_scan(json_scan_t *scan) {
    skip_space(scan);
    if (!scan_value(scan, new_node(scan, scan->nodes), 0)) {
        return false;
    }
    if (scan->is_script) {
        return true;
    }
    skip_space(scan);
    return *scan->at == '\0' ||
           fail(scan, "there is more text after the JSON has ended; remove it");
}
