#include "level/schema/c_arguments.h"

#include "level/schema/c_number.h"

static bool expected(const c_arguments_t *reader, const c_token_t *found, const char *what) {
    return job_error(reader->job, c_place(reader->file, found), "expected %s, but found '%s'", what,
                     found->text);
}

const char *c_read_name(const c_arguments_t *reader, const c_token_t **at) {
    if ((*at)->kind == C_STRING || ((*at)->kind == C_WORD && c_is_any(*at + 1, ", )"))) {
        return (*at)++->text;
    }
    buffer_t name = {.arena = &reader->job->arena};
    while (c_is(*at, ".") || (*at)->kind == C_NUMBER ||
           ((*at)->kind == C_WORD && (name.size == 0 || c_is(*at - 1, ".")))) {
        buffer_add_text(&name, (*at)++->text);
    }
    if (name.size == 0) {
        expected(reader, *at, "a name");
        return NULL;
    }
    return buffer_text(&name);
}

static bool accept(const c_token_t **at, const char *mark) {
    const bool is_there = c_is(*at, mark);
    *at += is_there;
    return is_there;
}

static bool report_unknown(const c_arguments_t *reader, const c_token_t *unknown) {
    const place_t place = c_place(reader->file, unknown);
    if (unknown->kind != C_WORD) {
        return job_error(reader->job, place,
                         "C gives this '%s' no value: it overflows, divides by 0 or needs whole "
                         "numbers",
                         unknown->text);
    }
    return job_error(reader->job, place,
                     "levelc cannot tell the value of '%s'; it must be a #define or an enum's "
                     "constant that is certain here, in this file or one that --entities names",
                     unknown->text);
}

/* One literal keeps its spelling, which tells 0xRRGGBB from 0xRRGGBBAA. */
static bool read_value(const c_arguments_t *reader, const c_token_t **at, bool reports,
                       typed_value_t *value) {
    arena_t *arena = &reader->job->arena;
    const c_token_t *start = *at;
    const c_token_t *end = c_argument_end(start);
    const c_token_t *after_literal = start;
    const bool is_literal =
        c_literal(arena, NULL, NULL, &after_literal, value) && after_literal == end;
    c_number_t number = {0};
    const bool is_number = c_evaluate(arena, at, false, &number);
    if (is_literal && (!is_number || number.unknown != NULL || value->type != KILN_TYPE_FLOAT ||
                       number.type >= C_FLOAT || value->value.number == c_number_real(number))) {
        *at = end;
        return true;
    }
    if (is_number && number.unknown == NULL) {
        *value = (typed_value_t){KILN_TYPE_FLOAT, {.number = c_number_real(number)}};
        return true;
    }
    if (reports && is_number) {
        report_unknown(reader, number.unknown);
    } else if (reports) {
        expected(reader, *at,
                 "a string, true, false, or a number that the compiler could work out");
    }
    return false;
}

bool c_read_size(const c_arguments_t *reader, const c_token_t *at, bool is_required,
                 double size[2]) {
    for (uint32_t i = 0; i < 2; i++) {
        typed_value_t given = {0};
        schema_value_t side = {0};
        if (!read_value(reader, &at, is_required, &given)) {
            return false;
        }
        if (!schema_convert(&reader->job->arena, given, KILN_TYPE_FLOAT, &side) ||
            !accept(&at, i == 0 ? "," : ")")) {
            return is_required && expected(reader, at, "the form (name, width, height)");
        }
        size[i] = side.number;
    }
    return true;
}

static bool read_default_item(const c_arguments_t *reader, const c_token_t **at,
                              schema_setting_t *setting) {
    const c_token_t *start = *at;
    typed_value_t given = {0};
    return read_value(reader, at, true, &given) &&
           schema_add_default(reader->job, c_place(reader->file, start), setting, given);
}

static bool read_default(const c_arguments_t *reader, const c_token_t **at,
                         schema_setting_t *setting) {
    if (!setting->is_list || !accept(at, "{")) {
        return read_default_item(reader, at, setting);
    }
    while (!accept(at, "}")) {
        if (!read_default_item(reader, at, setting)) {
            return false;
        }
        if (!accept(at, ",") && !c_is(*at, "}")) {
            return expected(reader, *at, "a comma or '}'");
        }
    }
    return true;
}

static bool read_setting_type(const c_arguments_t *reader, const c_token_t **at,
                              schema_setting_t *setting) {
    if (!accept(at, ",") || (*at)->kind != C_WORD) {
        return expected(reader, *at, "a comma and the setting's type");
    }
    const c_token_t *word = (*at)++;
    const bool is_list = c_is(*at, "[") && (*at)->span == 1;
    *at += is_list ? 2 : 0;
    return schema_parse_type(
        reader->job, reader->schema, c_place(reader->file, word),
        is_list ? text_format(&reader->job->arena, "%s[]", word->text) : word->text, setting);
}

bool c_read_setting(const c_arguments_t *reader, const c_token_t *call, schema_setting_t *setting) {
    const c_token_t *at = call + 2;
    *setting = (schema_setting_t){.place = c_place(reader->file, call)};
    setting->name = c_read_name(reader, &at);
    if (setting->name == NULL || !read_setting_type(reader, &at, setting) ||
        (accept(&at, "=") && !read_default(reader, &at, setting))) {
        return false;
    }
    if (accept(&at, ",") && at->kind == C_STRING) {
        setting->description = at++->text;
    }
    return c_is(at, ")") ||
           expected(reader, at, "the form (name, type = default, \"description\")");
}
