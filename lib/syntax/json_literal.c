/* Texts and numbers that need decoding: checked here, spelled as strict JSON, and read by cJSON. */
#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "syntax/json_scan.h"

enum {
    MOST_HEX_DIGITS = 13, /* exact in a double */
    LONGEST_NUMBER = 62   /* cJSON stops reading there */
};

#define HEX_DIGITS "0123456789abcdefABCDEF"

static void emit(json_scan_t *scan, const void *text, size_t size) {
    if (!scan->only_checks) {
        buffer_add(&scan->strict, text, size);
    }
}

/* Until cJSON_Delete(), nothing may be taken from the arena, whose guard would skip that. */
static cJSON *parse_emitted(json_scan_t *scan) {
    cJSON *parsed = cJSON_ParseWithLength(buffer_text(&scan->strict), scan->strict.size);
    if (parsed == NULL) {
        arena_exhausted(&scan->job->arena); /* the scan has ruled out every other cause */
    }
    memset(scan->strict.data, 0, scan->strict.size);
    scan->strict.size = 0;
    return parsed;
}

static const char *emitted_text(json_scan_t *scan) {
    if (scan->only_checks) {
        return "";
    }
    char *text = json_scan_room(scan, scan->strict.size);
    cJSON *parsed = parse_emitted(scan);
    memcpy(text, parsed->valuestring, strlen(parsed->valuestring) + 1);
    cJSON_Delete(parsed);
    return text;
}

/* A word of JavaScript may have any letter, and may spell one as an escape. */
static bool is_word_letter(uint8_t letter) {
    return json_is_digit(letter) || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') ||
           letter == '_' || letter == '$' || letter == '\\' || letter >= 0x80;
}

/* -1 unless there are `count` hexadecimal digits. */
static int32_t hex_at(const uint8_t *at, size_t count) {
    int32_t code = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t letter = at[i] | 0x20;
        if (!json_is_digit(at[i]) && (letter < 'a' || letter > 'f')) {
            return -1;
        }
        code = code * 16 + (json_is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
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
        return json_scan_fail(
            scan, "this escape lacks its hexadecimal digits; write a backslash as \\\\");
    }
    if (code == 0) {
        return json_scan_fail(scan,
                              "text cannot hold \\u0000, which would cut it short; remove it");
    }
    emit_code(scan, code);
    if (code >= 0xD800 && code <= 0xDFFF) {
        const uint8_t *next = scan->at + length;
        const int32_t low = next[0] == '\\' && next[1] == 'u' ? hex_at(next + 2, 4) : -1;
        if (code >= 0xDC00 || low < 0xDC00 || low > 0xDFFF) {
            return json_scan_fail(scan,
                                  "this escape is half of a surrogate pair, and so no character");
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
        return json_scan_expected(scan, "the rest of the text");
    }
    if (scan->is_script && strchr("'`$v", letter) != NULL) {
        emit_code(scan, letter == 'v' ? '\v' : letter);
    } else if (strchr("\"\\/bfnrt", letter) != NULL) {
        emit(scan, scan->at, 2);
    } else {
        return json_scan_fail(scan, "JSON has no such escape; write a backslash as \\\\");
    }
    scan->at += 2;
    return true;
}

static bool scan_character(json_scan_t *scan, uint8_t quote) {
    const uint8_t letter = *scan->at;
    if (letter == '\\') {
        return scan_escape(scan);
    }
    if (letter == '\0') {
        return json_scan_expected(scan, "a closing quote");
    }
    if (quote == '`' && text_starts_with((const char *)scan->at, "${")) {
        return json_scan_fail(
            scan, "this text is computed when the game runs; give the level's own file");
    }
    if (quote == '`' && (letter == '\n' || letter == '\r')) {
        scan->at += letter == '\r' && scan->at[1] == '\n';
        json_scan_step(scan);
        emit_code(scan, '\n');
        return true;
    }
    if (letter == '\n' || letter == '\r') {
        return json_scan_fail(
            scan, "the line ends inside a text; close its quote, or write the break as \\n");
    }
    const size_t length = text_utf8_length((const char *)scan->at);
    if (length == 0) {
        return job_error(scan->job, json_scan_place(scan),
                         "the byte 0x%02X is not valid UTF-8; save the file as UTF-8", letter);
    }
    emit(scan, "\\", letter == '"');
    emit(scan, scan->at, length);
    scan->at += length;
    return true;
}

bool json_scan_string(json_scan_t *scan, const char **text) {
    const uint8_t *quote = scan->at++;
    emit(scan, "\"", 1);
    for (;;) {
        const uint8_t *end = scan->at;
        while (json_is_ordinary(*end)) {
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
    scan->at++;
    *text = emitted_text(scan);
    return true;
}

bool json_scan_bare_key(json_scan_t *scan, const char **text) {
    const uint8_t *start = scan->at;
    emit(scan, "\"", 1);
    while (scan->is_script && is_word_letter(*scan->at)) {
        if (!scan_character(scan, 0)) {
            return false;
        }
    }
    emit(scan, "\"", 1);
    *text = emitted_text(scan);
    return scan->at != start || json_scan_expected(scan, "a key in double quotes");
}

static size_t skip_digits(json_scan_t *scan) {
    const uint8_t *start = scan->at;
    while (json_is_digit(*scan->at)) {
        scan->at++;
    }
    return (size_t)(scan->at - start);
}

/* From its "0x". A minifier writes a long number so when that saves a character. */
static bool scan_hexadecimal(json_scan_t *scan, bool is_negative) {
    const char *digits = (const char *)scan->at + 2;
    const size_t count = strspn(digits, HEX_DIGITS);
    if (count == 0 || count > MOST_HEX_DIGITS) {
        return job_error(scan->job, json_scan_place(scan),
                         "a hexadecimal number must have 1 to %d digits", MOST_HEX_DIGITS);
    }
    char decimal[24];
    (void)snprintf(decimal, sizeof decimal, "%s%llu", is_negative ? "-" : "",
                   strtoull(digits - 2, NULL, 16));
    emit(scan, decimal, strlen(decimal));
    scan->at += 2 + count;
    return true;
}

static bool scan_number(json_scan_t *scan) {
    const uint8_t *start = scan->at;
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
        return json_scan_expected(scan, "a digit");
    }
    if (scan->at - start > LONGEST_NUMBER) {
        scan->at = start;
        return job_error(scan->job, json_scan_place(scan),
                         "this number is over the limit of %d characters", LONGEST_NUMBER);
    }
    emit(scan, "0", *start == '.');
    emit(scan, start, (size_t)(scan->at - start));
    return true;
}

bool json_scan_number(json_scan_t *scan, double *number) {
    if (!scan_number(scan)) {
        return false;
    }
    if (!scan->only_checks) {
        cJSON *parsed = parse_emitted(scan);
        *number = parsed->valuedouble;
        cJSON_Delete(parsed);
    }
    return true;
}
