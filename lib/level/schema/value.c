#include "level/schema/value.h"

#include <float.h>
#include <string.h>

enum {
    MOST_ENUMS_COMPARED = 256, /* for "did you mean" */
    MOST_VALUES_LISTED = 12
};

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

typed_value_t schema_typed_json(job_t *job, const json_t *value) {
    switch (json_kind(value)) {
    case JSON_BOOL:
        return (typed_value_t){KILN_TYPE_BOOL, {.number = json_bool(job, value, false)}};
    case JSON_NUMBER:
        return (typed_value_t){KILN_TYPE_FLOAT, {.number = json_real(job, value, 0)}};
    case JSON_STRING:
        return (typed_value_t){KILN_TYPE_STRING, {.text = json_text(job, value, "")}};
    default:
        return (typed_value_t){0};
    }
}

bool schema_parse_type(job_t *job, const schema_t *schema, place_t place, const char *text,
                       schema_setting_t *setting) {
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
    setting->enumeration = schema_find_enum(schema, name);
    if (setting->enumeration != NULL) {
        setting->type = KILN_TYPE_INT;
        return true;
    }
    for (size_t i = 0; i < schema->enums.count && i < MOST_ENUMS_COMPARED; i++) {
        suggestion_offer(&suggestion, schema->enums.items[i]->name);
    }
    return job_error(
        job, place,
        "'%s' is not a type: those are int, float, bool, string, colour, entity, any and the "
        "enums of an editor's project in --entities, "
        "with [] after one for a list%s",
        text, suggestion_hint(&job->arena, &suggestion));
}

const char *schema_type_name(kiln_type type) {
    return types[type].name;
}

const char *schema_describe_type(arena_t *arena, const schema_setting_t *setting) {
    const schema_enum_t *enumeration = setting->enumeration;
    if (enumeration == NULL) {
        return types[setting->type].description;
    }
    buffer_t text = {.arena = arena};
    buffer_format(&text, "%s of the enum '%s':", enumeration->is_flags ? "flags" : "a value",
                  enumeration->name);
    const size_t count = enumeration->values.count;
    for (size_t i = 0; i < count && i < MOST_VALUES_LISTED; i++) {
        buffer_format(&text, "%s %s", i != 0 ? "," : "", enumeration->values.items[i]);
    }
    if (count == 0 || count > MOST_VALUES_LISTED) {
        buffer_add_text(&text, count == 0 ? " it has none" : " and others");
    }
    return buffer_text(&text);
}

int32_t schema_enum_number(const schema_enum_t *enumeration, size_t index) {
    if (!enumeration->is_flags) {
        return (int32_t)index;
    }
    return index < 31 ? (int32_t)1 << index : INT32_MIN;
}

/* Tiled joins the names of flags with commas. */
static bool names_to_flags(arena_t *arena, const schema_enum_t *enumeration, const char *names,
                           schema_value_t *result) {
    int32_t flags = 0;
    for (names += strspn(names, ","); *names != '\0'; names += strspn(names, ",")) {
        const size_t length = strcspn(names, ",");
        size_t index = 0;
        if (!map_find(&enumeration->value_indices, arena_copy(arena, names, length), &index)) {
            return false;
        }
        flags |= schema_enum_number(enumeration, index);
        names += length;
    }
    result->number = flags;
    return true;
}

/* LDtk has mended the spaces in the values of some enums, but not in the fields that use them. */
static const char *with_underscores(arena_t *arena, const char *text) {
    char *copy = arena_copy(arena, text, strlen(text));
    for (char *space = strchr(copy, ' '); space != NULL; space = strchr(space, ' ')) {
        *space = '_';
    }
    return copy;
}

static bool to_enum(arena_t *arena, typed_value_t given, const schema_enum_t *enumeration,
                    schema_value_t *result) {
    const size_t count = enumeration->values.count;
    size_t index = 0;
    if (given.type == KILN_TYPE_STRING && enumeration->is_flags) {
        return names_to_flags(arena, enumeration, given.value.text, result);
    }
    if (given.type == KILN_TYPE_STRING) {
        const bool is_found = map_find(&enumeration->value_indices, given.value.text, &index) ||
                              map_find(&enumeration->value_indices,
                                       with_underscores(arena, given.value.text), &index);
        result->number = (double)index;
        return is_found;
    }
    if (!to_int(arena, given, result)) {
        return false;
    }
    const uint64_t bits = (uint32_t)(int32_t)result->number;
    return enumeration->is_flags ? bits >> count == 0 : bits < count;
}

bool schema_convert_for(arena_t *arena, typed_value_t given, const schema_setting_t *setting,
                        schema_value_t *result) {
    *result = (schema_value_t){0};
    return setting->enumeration != NULL ? to_enum(arena, given, setting->enumeration, result)
                                        : schema_convert(arena, given, setting->type, result);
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
