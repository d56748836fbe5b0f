#include "level/schema/c_number.h"

#include <math.h>
#include <string.h>

#include "level/schema/value.h"

enum {
    MOST_NESTING = 200
};

typedef struct parser {
    arena_t *arena;
    const c_token_t *at;
    bool is_condition;
    uint32_t depth;
} parser_t;

static bool read_conditional(parser_t *parser, c_number_t *result);

static bool accept(parser_t *parser, const char *mark) {
    const bool is_there = c_is(parser->at, mark);
    parser->at += is_there;
    return is_there;
}

static c_number_t widened(const parser_t *parser, c_number_t number) {
    return parser->is_condition && number.type == C_INT ? c_convert(number, C_LONG_LONG) : number;
}

static bool read_real(arena_t *arena, const char *text, c_number_t *result) {
    const size_t length = strcspn(text, "fFlL");
    *result = (c_number_t){.type = C_DOUBLE};
    const bool ok =
        strlen(text + length) <= 1 && text_to_real(arena_copy(arena, text, length), &result->real);
    *result = c_convert(*result, (text[length] | 0x20) == 'f' ? C_FLOAT : C_DOUBLE);
    return ok;
}

static uint32_t take_base(const char **text) {
    const int32_t letter = (*text)[0] == '0' ? (*text)[1] | 0x20 : 0;
    if (letter == 'x' || letter == 'b') {
        *text += 2;
        return letter == 'x' ? 16 : 2;
    }
    return **text == '0' ? 8 : 10;
}

static bool read_literal(const parser_t *parser, const char *text, c_number_t *result) {
    const char *at = text;
    const uint32_t base = take_base(&at);
    if (base != 16 && strpbrk(text, ".eE") != NULL) {
        return read_real(parser->arena, text, result);
    }
    uint64_t value = 0;
    for (; schema_digit((uint8_t)*at) < base; at++) {
        if (__builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, schema_digit((uint8_t)*at), &value)) {
            return false;
        }
    }
    const bool is_unsigned = strpbrk(at, "uU") != NULL;
    const bool is_wide = parser->is_condition || strlen(at) - is_unsigned == 2;
    *result = (c_number_t){.type = C_UNSIGNED_LONG_LONG, .whole = (int64_t)value};
    if (!is_wide && !is_unsigned && value <= INT32_MAX) {
        result->type = C_INT;
    } else if (!is_wide && (is_unsigned || base != 10) && value <= UINT32_MAX) {
        result->type = C_UNSIGNED;
    } else if (!is_unsigned && value <= INT64_MAX) {
        result->type = C_LONG_LONG;
    }
    return at[strspn(at, "uUlL")] == '\0';
}

/* Casts */

typedef struct cast {
    const char *names;
    c_type_t type;
    uint32_t bits; /* of a whole number */
    bool is_unsigned;
} cast_t;

/* NULL unless the brackets hold one of these. */
static const cast_t *find_cast(const parser_t *parser, const c_token_t *opening) {
    static const cast_t casts[] = {
        {"int long longint signed signedint int32_t s32", C_INT, 32, false},
        {"unsigned unsignedint unsignedlong uint32_t u32 size_t", C_UNSIGNED, 32, true},
        {"longlong int64_t s64", C_LONG_LONG, 64, false},
        {"unsignedlonglong uint64_t u64", C_UNSIGNED_LONG_LONG, 64, true},
        {"short int16_t s16", C_INT, 16, false},
        {"unsignedshort uint16_t u16", C_INT, 16, true},
        {"signedchar int8_t s8", C_INT, 8, false},
        {"unsignedchar uint8_t u8", C_INT, 8, true},
        {"bool _Bool", C_INT, 1, true},
        {"float f32", C_FLOAT, 0, false},
        {"double f64", C_DOUBLE, 0, false},
    };
    if (parser->is_condition || opening->span > 4 || opening[1].kind != C_WORD) {
        return NULL;
    }
    buffer_t words = {.arena = parser->arena};
    for (uint32_t i = 1; i < opening->span; i++) {
        buffer_add_text(&words, opening[i].text);
    }
    const c_token_t name = {.text = buffer_text(&words), .kind = C_WORD};
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        if (c_is_any(&name, casts[i].names)) {
            return &casts[i];
        }
    }
    return NULL;
}

static c_number_t apply_cast(const cast_t *cast, const c_token_t *opening, c_number_t number) {
    if (cast->bits == 1) {
        return (c_number_t){.whole = c_number_real(number) != 0, .unknown = number.unknown};
    }
    const bool truncates = cast->bits != 0 && number.type >= C_FLOAT;
    if (truncates) {
        const bool fits = fabs(number.real) < 0x1p63;
        number = (c_number_t){C_LONG_LONG, fits ? (int64_t)number.real : 0, 0,
                              fits ? number.unknown : opening};
    }
    c_number_t result = c_convert(number, cast->type);
    if (cast->bits == 8 || cast->bits == 16) {
        const int64_t range = (int64_t)1 << cast->bits;
        result.whole &= range - 1;
        result.whole -= !cast->is_unsigned && result.whole >= range / 2 ? range : 0;
    }
    result.unknown = truncates && result.whole != number.whole ? opening : result.unknown;
    return result;
}

/* Expressions */

static bool read_primary(parser_t *parser, c_number_t *result) {
    const c_token_t *token = parser->at;
    *result = (c_number_t){0};
    if (accept(parser, "(")) {
        return read_conditional(parser, result) && accept(parser, ")");
    }
    if (c_is_any(token, "true false")) {
        result->whole = c_is(token, "true");
    } else if (token->kind == C_WORD) {
        result->unknown = token;
        parser->at += c_is_call(token) ? token[1].span + 1 : 0;
    } else if (token->kind == C_CHARACTER && strlen(token->text) <= 1 &&
               (uint8_t)*token->text < 0x80) {
        result->whole = (uint8_t)*token->text;
    } else if (token->kind != C_NUMBER || !read_literal(parser, token->text, result)) {
        return false;
    }
    parser->at++;
    return true;
}

static c_number_t apply_unary(const c_token_t *mark, c_number_t operand) {
    if (c_is(mark, "!")) {
        return (c_number_t){.whole = c_number_real(operand) == 0, .unknown = operand.unknown};
    }
    if (c_is(mark, "~")) {
        operand.whole = ~operand.whole;
        operand.unknown = operand.type >= C_FLOAT ? mark : operand.unknown;
        return c_convert(operand, operand.type);
    }
    return c_operate(mark, (c_number_t){0}, operand);
}

static bool read_unary(parser_t *parser, c_number_t *result) {
    const c_token_t *token = parser->at;
    const cast_t *cast = c_is(token, "(") ? find_cast(parser, token) : NULL;
    if (parser->depth >= MOST_NESTING) {
        return false;
    }
    parser->depth++;
    bool ok = false;
    if (cast != NULL || c_is_any(token, "+ - ! ~")) {
        parser->at = c_skip(token);
        ok = read_unary(parser, result);
        *result = cast != NULL ? apply_cast(cast, token, *result) : apply_unary(token, *result);
    } else {
        ok = read_primary(parser, result);
    }
    parser->depth--;
    *result = widened(parser, *result);
    return ok;
}

/* From 1, for the loosest; 0 if it is no binary operator. */
static size_t precedence_of(const c_token_t *token) {
    static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< <= > >=", "<< >>", "+ -", "* / %"};
    size_t level = COUNT_OF(levels);
    while (level != 0 && !c_is_any(token, levels[level - 1])) {
        level--;
    }
    return level;
}

static bool read_binary(parser_t *parser, size_t above, c_number_t *result) {
    if (!read_unary(parser, result)) {
        return false;
    }
    while (precedence_of(parser->at) > above) {
        const c_token_t *mark = parser->at++;
        c_number_t right = {0};
        if (!read_binary(parser, precedence_of(mark), &right)) {
            return false;
        }
        *result = widened(parser, c_operate(mark, *result, right));
    }
    return true;
}

static bool read_conditional(parser_t *parser, c_number_t *result) {
    if (!read_binary(parser, 0, result)) {
        return false;
    }
    if (!accept(parser, "?")) {
        return true;
    }
    c_number_t yes = {0};
    c_number_t no = {0};
    parser->depth++;
    const bool ok =
        read_conditional(parser, &yes) && accept(parser, ":") && read_conditional(parser, &no);
    parser->depth--;
    if (result->unknown == NULL) {
        *result = c_convert(c_number_real(*result) != 0 ? yes : no,
                            yes.type > no.type ? yes.type : no.type);
    }
    return ok;
}

bool c_evaluate(arena_t *arena, const c_token_t **at, bool is_condition, c_number_t *result) {
    parser_t parser = {.arena = arena, .at = *at, .is_condition = is_condition};
    *result = (c_number_t){0};
    const bool ok = read_conditional(&parser, result);
    *at = parser.at;
    return ok;
}
