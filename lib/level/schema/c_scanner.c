#include "level/schema/c_scanner.h"

#include <string.h>

#include "level/schema/value.h"

/* The bytes that the line end at `at` takes, or 0 if there is none. */
static size_t line_end_size(const c_scanner_t *scanner, const uint8_t *at) {
    if (at == scanner->end || (*at != '\n' && *at != '\r')) {
        return 0;
    }
    return *at == '\r' && at + 1 != scanner->end && at[1] == '\n' ? 2 : 1;
}

static void start_line(c_scanner_t *scanner, const uint8_t *at) {
    scanner->at = scanner->line_start = at;
    scanner->line++;
}

/* Like compilers, this forgives spaces between the backslash and the end of its line. */
static void join_lines(c_scanner_t *scanner) {
    while (scanner->at != scanner->end && *scanner->at == '\\') {
        const uint8_t *after = scanner->at + 1;
        while (after != scanner->end && (*after == ' ' || *after == '\t')) {
            after++;
        }
        const size_t size = line_end_size(scanner, after);
        if (size == 0) {
            return;
        }
        start_line(scanner, after + size);
    }
}

/* Every kind of line end reads as '\n', and the end of the source as 0. */
static uint8_t peek(const c_scanner_t *scanner) {
    if (scanner->at == scanner->end) {
        return 0;
    }
    return *scanner->at == '\r' ? '\n' : *scanner->at;
}

static uint8_t take(c_scanner_t *scanner) {
    const uint8_t code = peek(scanner);
    if (code == '\n') {
        start_line(scanner, scanner->at + line_end_size(scanner, scanner->at));
    } else if (code != 0) {
        scanner->at++;
    }
    join_lines(scanner);
    return code;
}

static uint8_t peek_second(const c_scanner_t *scanner) {
    c_scanner_t ahead = *scanner;
    take(&ahead);
    return peek(&ahead);
}

static void keep(c_scanner_t *scanner) {
    buffer_add_u8(&scanner->text, take(scanner));
}

/* A buffer is a C string only while all after its size is zeros. */
static void cut_text(buffer_t *text, size_t size) {
    memset(text->data + size, 0, text->size - size);
    text->size = size;
}

static bool is_among(uint8_t code, const char *codes) {
    return code != 0 && strchr(codes, code) != NULL;
}

static bool is_digit(uint8_t code) {
    return code >= '0' && code <= '9';
}

static bool is_word_part(uint8_t code) {
    const uint8_t lower = code | 0x20U;
    return (lower >= 'a' && lower <= 'z') || is_digit(code) || code == '_' || code == '$' ||
           code >= 0x80;
}

static bool skip_block_comment(c_scanner_t *scanner) {
    take(scanner);
    take(scanner);
    while (peek(scanner) != 0) {
        if (take(scanner) == '*' && peek(scanner) == '/') {
            take(scanner);
            return true;
        }
    }
    return false;
}

/* Skips one space or comment. Returns false if there is none. */
static bool skip_blank(c_scanner_t *scanner) {
    const uint8_t code = peek(scanner);
    if (is_among(code, " \t\n\v\f")) {
        scanner->starts_line |= take(scanner) == '\n';
        return true;
    }
    if (code == '/' && peek_second(scanner) == '/') {
        while (peek(scanner) != 0 && peek(scanner) != '\n') {
            take(scanner);
        }
        return true;
    }
    if (code == '/' && peek_second(scanner) == '*') {
        scanner->ends_in_comment = !skip_block_comment(scanner);
        return !scanner->ends_in_comment;
    }
    return false;
}

static uint32_t take_digits(c_scanner_t *scanner, uint32_t base, uint32_t most) {
    uint32_t value = 0;
    for (uint32_t i = 0; i < most && schema_digit(peek(scanner)) < base; i++) {
        value = value * base + schema_digit(take(scanner));
    }
    return value;
}

static void add_utf8(buffer_t *text, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t following = 0U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    buffer_add_u8(text, (uint8_t)(leads[following] | code >> 6 * following));
    while (following-- != 0) {
        buffer_add_u8(text, (uint8_t)(0x80 | (code >> 6 * following & 0x3F)));
    }
}

/* Reads what follows a backslash. */
static void scan_escape(c_scanner_t *scanner) {
    static const char letters[] = "abfnrtv";
    static const uint8_t controls[] = "\a\b\f\n\r\t\v";
    if (schema_digit(peek(scanner)) < 8) {
        buffer_add_u8(&scanner->text, (uint8_t)take_digits(scanner, 8, 3));
        return;
    }
    const uint8_t code = take(scanner);
    if (code == 'x') {
        buffer_add_u8(&scanner->text, (uint8_t)take_digits(scanner, 16, 2));
    } else if (code == 'u' || code == 'U') {
        add_utf8(&scanner->text, take_digits(scanner, 16, code == 'u' ? 4 : 8));
    } else if (is_among(code, letters)) {
        buffer_add_u8(&scanner->text, controls[strchr(letters, code) - letters]);
    } else {
        buffer_add_u8(&scanner->text, code);
    }
}

/* A quote that is never closed ends with its line, as the apostrophe of an #error must. */
static c_kind_t scan_quoted(c_scanner_t *scanner) {
    const uint8_t quote = take(scanner);
    while (peek(scanner) != 0 && peek(scanner) != '\n') {
        const uint8_t code = take(scanner);
        if (code == quote) {
            break;
        }
        if (code == '\\') {
            scan_escape(scanner);
        } else {
            buffer_add_u8(&scanner->text, code);
        }
    }
    return quote == '"' ? C_STRING : C_CHARACTER;
}

/* C++'s R"tag(...)tag", from its first quote. */
static c_kind_t scan_raw_string(c_scanner_t *scanner) {
    uint8_t ending[18] = {')'};
    size_t size = 1;
    take(scanner);
    for (uint8_t code = take(scanner); code != '(' && size < sizeof ending - 1;
         code = take(scanner)) {
        ending[size++] = code;
    }
    ending[size++] = '"';
    buffer_t *text = &scanner->text;
    while (peek(scanner) != 0) {
        keep(scanner);
        if (text->size >= size && memcmp(text->data + text->size - size, ending, size) == 0) {
            cut_text(text, text->size - size);
            break;
        }
    }
    return C_STRING;
}

static c_kind_t scan_word(c_scanner_t *scanner) {
    while (is_word_part(peek(scanner))) {
        keep(scanner);
    }
    const c_token_t word = {.text = buffer_text(&scanner->text), .kind = C_WORD};
    if (peek(scanner) != '"' || !c_is_any(&word, "L u U u8 R LR uR UR u8R")) {
        return C_WORD;
    }
    const bool is_raw = scanner->text.data[scanner->text.size - 1] == 'R';
    cut_text(&scanner->text, 0);
    return is_raw ? scan_raw_string(scanner) : scan_quoted(scanner);
}

static c_kind_t scan_number(c_scanner_t *scanner) {
    for (uint8_t previous = 0;;) {
        const uint8_t code = peek(scanner);
        const bool is_exponent_sign = (code == '+' || code == '-') && is_among(previous, "eEpP");
        if (code == '\'' && is_word_part(peek_second(scanner))) {
            take(scanner); /* 1'000 */
        } else if (is_word_part(code) || code == '.' || is_exponent_sign) {
            keep(scanner);
        } else {
            return C_NUMBER;
        }
        previous = code;
    }
}

/* Only "->", "<<" and its like, and the marks that end in '=' need to be told from their parts. */
static c_kind_t scan_mark(c_scanner_t *scanner) {
    const uint8_t first = peek(scanner);
    keep(scanner);
    const uint8_t second = peek(scanner);
    if ((first == '-' && second == '>') || (second == first && is_among(first, "<>&|#")) ||
        (second == '=' && is_among(first, "=!<>+-*/%&|^"))) {
        keep(scanner);
    }
    return C_MARK;
}

static c_kind_t scan_token(c_scanner_t *scanner) {
    const uint8_t code = peek(scanner);
    if (code == 0) {
        return C_END;
    }
    if (is_digit(code) || (code == '.' && is_digit(peek_second(scanner)))) {
        return scan_number(scanner);
    }
    if (is_word_part(code)) {
        return scan_word(scanner);
    }
    return code == '"' || code == '\'' ? scan_quoted(scanner) : scan_mark(scanner);
}

c_scanner_t c_scanner(arena_t *arena, bytes_t source) {
    c_scanner_t scanner = {.end = source.data + source.size, .text = {.arena = arena}};
    start_line(&scanner, source.data);
    join_lines(&scanner);
    return scanner;
}

c_token_t c_scan(c_scanner_t *scanner) {
    const uint8_t *start = scanner->at;
    scanner->starts_line = scanner->text.data == NULL; /* before the first token */
    c_token_t token = {0};
    do {
        token.line = scanner->line;
        token.column = (uint32_t)(scanner->at - scanner->line_start) + 1;
    } while (skip_blank(scanner));
    token.follows_space = scanner->at != start;
    buffer_reserve(&scanner->text, 1);
    cut_text(&scanner->text, 0);
    token.kind = scan_token(scanner);
    token.text = buffer_text(&scanner->text);
    return token;
}
