#include "level/schema/c_source.h"

#include <string.h>

enum {
    MOST_NESTING = 16 /* of structs in structs, and of macros that stand for macros */
};

/* Two definitions of a macro with the same body are as good as one. */
static bool conflict(const c_definition_t *a, const c_definition_t *b, bool are_macros) {
    return !are_macros || !c_runs_equal(a->body, b->body);
}

/* The reach of the whole source has entries of its own, so that each file keeps its definition. */
static void define(arena_t *arena, c_definitions_t *definitions, size_t file_index,
                   c_definition_t definition, bool is_macro) {
    map_t *reaches[] = {&definitions->by_file[file_index], &definitions->anywhere};
    for (size_t i = 0; i < COUNT_OF(reaches); i++) {
        size_t first = 0;
        if (definitions->all.count == 0 || !map_find(reaches[i], definition.name->text, &first)) {
            map_add(arena, reaches[i], definition.name->text, definitions->all.count);
            *LIST_PUSH(arena, &definitions->all) = definition;
        } else if (conflict(&definitions->all.items[first], &definition, is_macro)) {
            definitions->all.items[first].is_ambiguous = true;
            definitions->all.items[first].other = c_place(definition.file, definition.name);
        }
    }
}

const c_definition_t *c_find(const c_source_t *source, const c_definitions_t *definitions,
                             const c_file_t *file, const c_token_t *name) {
    size_t index = 0;
    const bool is_found =
        name->kind == C_WORD &&
        (map_find(&definitions->by_file[file - source->files], name->text, &index) ||
         map_find(&definitions->anywhere, name->text, &index));
    return is_found && !definitions->all.items[index].is_ambiguous ? &definitions->all.items[index]
                                                                   : NULL;
}

kiln_type c_number_type(const c_token_t *type_name) {
    if (c_is_any(type_name, "bool _Bool")) {
        return KILN_TYPE_BOOL;
    }
    return c_is_any(type_name, "int long short signed unsigned size_t int8_t uint8_t int16_t "
                               "uint16_t int32_t uint32_t int64_t uint64_t")
               ? KILN_TYPE_INT
               : KILN_TYPE_FLOAT;
}

/* Goes through the members between a pair of brackets, whose names all start with `prefix`. */
static void index_fields(arena_t *arena, c_source_t *source, const c_token_t *opening,
                         const char *prefix, uint32_t depth) {
    kiln_type type = KILN_TYPE_FLOAT;
    for (const c_token_t *at = opening + 1; at < opening + opening->span; at = c_skip(at)) {
        if (c_is(at, "{") && depth < MOST_NESTING) {
            const c_token_t *name = c_skip(at);
            const char *inner =
                name->kind == C_WORD ? text_format(arena, "%s%.64s.", prefix, name->text) : prefix;
            index_fields(arena, source, at, inner, depth + 1);
        } else if (c_is(at, ";")) {
            type = KILN_TYPE_FLOAT;
        } else if (c_number_type(at) != KILN_TYPE_FLOAT) {
            type = c_number_type(at);
        } else if (at->kind == C_WORD && type != KILN_TYPE_FLOAT) {
            map_add(arena, &source->field_types, text_format(arena, "%s%s", prefix, at->text),
                    type);
        }
    }
}

static bool is_function(const c_token_t *name) {
    return c_is_call(name) && c_is(c_skip(name + 1), "{") && c_skip(name + 1)->span != 0 &&
           !c_is_any(name, "if for while switch");
}

static void index_file(arena_t *arena, c_source_t *source, size_t index) {
    static const char vtab_prefix[] = "entity_vtab_";
    const c_file_t *file = &source->files[index];
    for (size_t i = 0; i < file->macros.count; i++) {
        const c_macro_t *macro = &file->macros.items[i];
        if (macro->is_reached) {
            define(
                arena, &source->macros, index,
                (c_definition_t){file, macro->name, macro->parameters, macro->body, false, NOWHERE},
                true);
        }
    }
    for (const c_token_t *at = file->code; at->kind != C_END; at++) {
        if (c_is(at, "ENTITY_DEFINE") && c_is_call(at)) {
            index_fields(arena, source, at + 1, "", 0);
            at += at[1].span;
        } else if (is_function(at)) {
            define(arena, &source->functions, index,
                   (c_definition_t){file, at, at + 1, c_skip(at + 1), false, NOWHERE}, false);
        } else if (at->kind == C_WORD && text_starts_with(at->text, vtab_prefix) &&
                   c_is(at + 1, "=") && c_is(at + 2, "{")) {
            *LIST_PUSH(arena, &source->vtabs) =
                (c_vtab_t){file, at, at->text + sizeof vtab_prefix - 1};
        }
    }
}

c_source_t c_source_index(arena_t *arena, const c_file_t *files, size_t count) {
    c_source_t source = {.files = files,
                         .macros.by_file = ARENA_NEW(arena, map_t, count),
                         .functions.by_file = ARENA_NEW(arena, map_t, count)};
    for (size_t i = 0; i < count; i++) {
        index_file(arena, &source, i);
    }
    return source;
}

static bool read_octal(const char *digits, double *number) {
    for (*number = 0; schema_digit((uint8_t)*digits) < 8; digits++) {
        *number = *number * 8 + schema_digit((uint8_t)*digits);
    }
    return *digits == '\0' && *number <= UINT32_MAX;
}

/* A hexadecimal number stays text, since its digits tell 0xRRGGBB from 0xRRGGBBAA. */
static bool read_number(arena_t *arena, const char *text, typed_value_t *literal) {
    const bool is_hexadecimal = strpbrk(text, "xX") != NULL;
    const char *digits = arena_copy(arena, text, strcspn(text, is_hexadecimal ? "uUlL" : "uUlLfF"));
    if (is_hexadecimal) {
        *literal = (typed_value_t){KILN_TYPE_STRING, {.text = digits}};
        return true;
    }
    *literal = (typed_value_t){.type = KILN_TYPE_FLOAT};
    return *digits == '0' && strpbrk(digits, ".eE") == NULL
               ? read_octal(digits, &literal->value.number)
               : text_to_real(digits, &literal->value.number);
}

static bool read_literal(arena_t *arena, const c_source_t *source, const c_file_t *file,
                         const c_token_t **at, typed_value_t *literal, uint32_t depth) {
    const c_token_t *token = *at;
    if (token->kind == C_END || depth == MOST_NESTING) {
        return false;
    }
    *at = c_skip(token);
    if (c_is(token, "(")) {
        const c_token_t *inner = token + 1;
        return read_literal(arena, source, file, &inner, literal, depth + 1) && inner + 1 == *at;
    }
    if (c_is_any(token, "- +")) {
        typed_value_t operand = {0};
        *literal = (typed_value_t){.type = KILN_TYPE_FLOAT};
        const bool ok = read_literal(arena, source, file, at, &operand, depth + 1) &&
                        schema_convert(arena, operand, KILN_TYPE_FLOAT, &literal->value);
        literal->value.number *= c_is(token, "-") ? -1 : 1;
        return ok;
    }
    if (c_is_any(token, "true false")) {
        *literal = (typed_value_t){KILN_TYPE_BOOL, {.number = c_is(token, "true")}};
        return true;
    }
    if (token->kind == C_STRING) {
        *literal = (typed_value_t){KILN_TYPE_STRING, {.text = token->text}};
        return true;
    }
    if (token->kind == C_NUMBER) {
        return read_number(arena, token->text, literal);
    }
    const c_definition_t *macro =
        source != NULL ? c_find(source, &source->macros, file, token) : NULL;
    const c_token_t *body = macro != NULL && macro->parameters == NULL ? macro->body : NULL;
    return body != NULL && read_literal(arena, source, file, &body, literal, depth + 1) &&
           body->kind == C_END;
}

bool c_literal(arena_t *arena, const c_source_t *source, const c_file_t *file, const c_token_t **at,
               typed_value_t *literal) {
    return read_literal(arena, source, file, at, literal, 0);
}
