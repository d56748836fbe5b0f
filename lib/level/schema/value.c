#include "level/schema/value.h"

#include <float.h>
#include <string.h>

typedef bool converter_t(arena_t *arena, typed_value_t given, schema_value_t *result);

uint32_t schema_digit(uint8_t code) {
    const uint32_t letter = (code | 0x20U) - 'a';
    if (code >= '0' && code <= '9') {
        return code - (uint32_t)'0';
    }
    return letter < 6 ? letter + 10 : 16;
}

/* The number of digits that make up the whole text, or 0 if it is not 1 to 8 of them. */
static size_t read_hexadecimal(const char *text, uint32_t *value) {
    size_t count = 0;
    for (*value = 0; count < 8 && schema_digit((uint8_t)text[count]) < 16; count++) {
        *value = *value << 4 | schema_digit((uint8_t)text[count]);
    }
    return text[count] == '\0' ? count : 0;
}

static bool has_hexadecimal_prefix(const char *text) {
    return text_starts_with(text, "0x") || text_starts_with(text, "0X");
}

static bool is_number(typed_value_t given) {
    return given.type == KILN_TYPE_INT || given.type == KILN_TYPE_FLOAT;
}

static bool is_whole_within(double number, double least, double most) {
    return number >= least && number <= most && number == (double)(int64_t)number;
}

/* The fewest digits that read back as the same number, which are those that were typed. */
static const char *number_text(arena_t *arena, double number) {
    const char *text = text_format(arena, "%.15g", number);
    double read = 0;
    for (int digits = 16; digits <= 17 && text_to_real(text, &read) && read != number; digits++) {
        text = text_format(arena, "%.*g", digits, number);
    }
    return text;
}

static bool to_float(arena_t *arena, typed_value_t given, schema_value_t *result) {
    (void)arena;
    result->number = given.value.number;
    if (given.type == KILN_TYPE_STRING && has_hexadecimal_prefix(given.value.text)) {
        uint32_t bits = 0;
        const bool is_valid = read_hexadecimal(given.value.text + 2, &bits) != 0;
        result->number = bits;
        return is_valid;
    }
    const bool is_valid = given.type == KILN_TYPE_STRING
                              ? text_to_real(given.value.text, &result->number)
                              : is_number(given);
    return is_valid && result->number >= -FLT_MAX && result->number <= FLT_MAX;
}

static bool to_int(arena_t *arena, typed_value_t given, schema_value_t *result) {
    return to_float(arena, given, result) && is_whole_within(result->number, INT32_MIN, INT32_MAX);
}

static bool to_bool(arena_t *arena, typed_value_t given, schema_value_t *result) {
    if (given.type == KILN_TYPE_BOOL) {
        result->number = given.value.number;
        return true;
    }
    if (given.type == KILN_TYPE_STRING && (text_equal_any_case(given.value.text, "true") ||
                                           text_equal_any_case(given.value.text, "false"))) {
        result->number = text_equal_any_case(given.value.text, "true");
        return true;
    }
    return to_float(arena, given, result) && is_whole_within(result->number, 0, 1);
}

/* Weltmeister saves text that looks like a number as one. */
static bool to_string(arena_t *arena, typed_value_t given, schema_value_t *result) {
    result->text = is_number(given) ? number_text(arena, given.value.number) : given.value.text;
    return is_number(given) || given.type == KILN_TYPE_STRING;
}

static bool text_to_colour(const char *text, schema_value_t *result) {
    const bool is_css = *text == '#';
    if (!is_css && !has_hexadecimal_prefix(text)) {
        return false;
    }
    uint32_t bits = 0;
    const size_t digits = read_hexadecimal(text + (is_css ? 1 : 2), &bits);
    const bool is_short = is_css && digits == 3;
    if (is_short) {
        bits = ((bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 0xF)) * 0x11;
    }
    result->number = digits == 8 ? bits : bits << 8 | 0xFF;
    return is_short || digits == 6 || digits == 8;
}

/* A number is 0xRRGGBB: Weltmeister saves "0x000000" as 0. */
static bool to_colour(arena_t *arena, typed_value_t given, schema_value_t *result) {
    (void)arena;
    if (given.type == KILN_TYPE_STRING) {
        return text_to_colour(given.value.text, result);
    }
    if (is_number(given) && is_whole_within(given.value.number, 0, 0xFFFFFF)) {
        result->number = (uint32_t)given.value.number << 8 | 0xFF;
        return true;
    }
    result->number = given.value.number;
    return given.type == KILN_TYPE_COLOUR;
}

static const struct {
    const char *name;
    const char *description;
    converter_t *convert;
} types[] = {
    [KILN_TYPE_NONE] = {"any", "anything", NULL},
    [KILN_TYPE_INT] = {"int", "an int (a whole number of 32 bits)", to_int},
    [KILN_TYPE_FLOAT] = {"float", "a float (a number up to 3.4e38)", to_float},
    [KILN_TYPE_BOOL] = {"bool", "a bool (true, false, 1 or 0)", to_bool},
    [KILN_TYPE_STRING] = {"string", "a string", to_string},
    [KILN_TYPE_COLOUR] = {"colour", "a colour (#rrggbb, #rrggbbaa or 0xrrggbb)", to_colour},
    [KILN_TYPE_ENTITY] = {"entity", "an entity (its name, or a reference to it)", to_string},
};

typed_value_t schema_typed(level_value_t value) {
    typed_value_t typed = {.type = value.type};
    if (value.type == KILN_TYPE_STRING) {
        typed.value.text = value.as.text != NULL ? value.as.text : "";
    } else if (value.type == KILN_TYPE_BOOL) {
        typed.value.number = value.as.truth;
    } else if (value.type == KILN_TYPE_COLOUR) {
        typed.value.number = value.as.colour;
    } else if (is_number(typed)) {
        typed.value.number = value.as.number;
    }
    return typed;
}

bool schema_parse_type(job_t *job, place_t place, const char *text, schema_setting_t *setting) {
    const size_t length = strlen(text);
    setting->is_list = length > 2 && text_equal(text + length - 2, "[]");
    const char *name = arena_copy(&job->arena, text, setting->is_list ? length - 2 : length);
    suggestion_t suggestion = {.word = text_equal_any_case(name, "color") ? "colour" : name};
    for (uint32_t type = 0; type < COUNT_OF(types); type++) {
        if (text_equal_any_case(suggestion.word, types[type].name)) {
            setting->type = (kiln_type)type;
            return true;
        }
        suggestion_offer(&suggestion, types[type].name);
    }
    return job_error(
        job, place,
        "'%s' is not a type: those are int, float, bool, string, colour, entity and any, "
        "with [] after one for a list%s",
        text, suggestion_hint(&job->arena, &suggestion));
}

const char *schema_type_name(kiln_type type) {
    return types[type].name;
}

const char *schema_describe_type(kiln_type type) {
    return types[type].description;
}

bool schema_convert(arena_t *arena, typed_value_t given, kiln_type wanted, schema_value_t *result) {
    *result = (schema_value_t){0};
    return types[wanted].convert != NULL && types[wanted].convert(arena, given, result);
}

const char *schema_describe_value(arena_t *arena, typed_value_t given) {
    switch (given.type) {
    case KILN_TYPE_INT:
    case KILN_TYPE_FLOAT:
        return text_format(arena, "the number %s", number_text(arena, given.value.number));
    case KILN_TYPE_BOOL:
        return given.value.number != 0 ? "true" : "false";
    case KILN_TYPE_STRING:
        return text_format(arena, "the text '%s'", given.value.text);
    case KILN_TYPE_COLOUR:
        return "a colour";
    case KILN_TYPE_ENTITY:
        return "a reference to an entity";
    default:
        return "no single value";
    }
}
