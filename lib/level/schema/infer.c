/* The settings of an unmodified high_impact game, from the code that reads them.
 *
 * A type's `.settings` function gets the entity's settings as JSON. We follow that value through
 * json_value_for_key(), variables and the game's own functions and macros, and each place where it
 * meets json_number() or the like gives a setting its type. A setting that is fetched, but used in
 * no way that we know, has no type: levels keep it as written.
 */
#include <string.h>

#include "level/schema/c_source.h"

enum {
    MOST_NESTING = 16, /* of calls in calls */
    MOST_CALLS = 4096, /* of helpers, followed for one type */
    MOST_STATEMENT_TOKENS = 64
};

/* What an expression or a variable is known to hold. */
typedef struct known {
    const char *path; /* JSON: the setting of this name, or all of them if it is "" */
    bool is_item;     /* one item of that setting, and not all of it */
    const char *text; /* a string constant, such as a key passed to a helper */
} known_t;

typedef struct inference {
    const c_source_t *source;
    LIST(schema_setting_t) reads; /* with a type of none until a use shows one */
    map_t read_indices;
    map_t untyped; /* settings whose uses contradict each other */
    map_t outer;   /* settings of which a member is read */
    uint32_t call_count, depth;
} inference_t;

/* One call of one function or macro. */
typedef struct scope {
    const struct scope *caller; /* of a macro, which sees its variables */
    inference_t *inference;
    arena_t *arena;
    const c_file_t *file;
    map_t variable_indices;
    LIST(known_t) variables;
} scope_t;

static void follow_call(const scope_t *caller, const c_definition_t *callee, bool is_macro,
                        const known_t *arguments, size_t count);

static void bind(scope_t *scope, const char *name, known_t value) {
    const size_t count = scope->variables.count;
    const size_t index = map_add(scope->arena, &scope->variable_indices, name, count);
    if (index == count) {
        *LIST_PUSH(scope->arena, &scope->variables) = value;
    } else {
        scope->variables.items[index] = value;
    }
}

static const known_t *find_variable(const scope_t *scope, const c_token_t *name) {
    for (size_t index = 0; scope != NULL && name->kind == C_WORD; scope = scope->caller) {
        if (map_find(&scope->variable_indices, name->text, &index)) {
            return &scope->variables.items[index];
        }
    }
    return NULL;
}

static bool is_member(const c_token_t *word) {
    return c_is_any(word - 1, ". ->");
}

/* Expressions */

static known_t evaluate(scope_t *scope, const c_token_t **at, uint32_t depth);

static known_t evaluate_argument(scope_t *scope, const c_token_t *start, uint32_t depth) {
    const known_t value = evaluate(scope, &start, depth + 1);
    return c_is_any(start, ", )") ? value : (known_t){0};
}

static known_t item_of(known_t list) {
    const bool is_setting = list.path != NULL && *list.path != '\0' && !list.is_item;
    return is_setting ? (known_t){.path = list.path, .is_item = true} : (known_t){0};
}

/* A list of objects, or an object read by computed keys, is beyond what a schema can say. */
static known_t member_of(scope_t *scope, known_t object, const char *key) {
    if (object.path == NULL) {
        return (known_t){0};
    }
    if (object.is_item || key == NULL || *key == '\0' ||
        strlen(object.path) + strlen(key) >= LEVEL_MOST_NAME_BYTES) {
        map_add(scope->arena, &scope->inference->untyped, object.path, 0);
        return (known_t){0};
    }
    map_add(scope->arena, &scope->inference->outer, object.path, 0);
    const char *dot = *object.path != '\0' ? "." : "";
    return (known_t){.path = text_format(scope->arena, "%s%s%s", object.path, dot, key)};
}

static known_t evaluate_call(scope_t *scope, const c_token_t *call, uint32_t depth) {
    if (!c_is_any(call, "json_value_for_key json_value_at")) {
        return (known_t){0};
    }
    const known_t container = evaluate_argument(scope, call + 2, depth);
    const c_token_t *comma = c_argument_end(call + 2);
    if (c_is(call, "json_value_at")) {
        return item_of(container);
    }
    const known_t key =
        c_is(comma, ",") ? evaluate_argument(scope, comma + 1, depth) : (known_t){0};
    return member_of(scope, container, key.text);
}

/* `list->values[i]` and `&list->values[i]` are an item, like json_value_at(list, i). */
static known_t evaluate_variable(const c_token_t **at, known_t value) {
    const c_token_t *after = ++*at;
    if (c_is(after, "->") && c_is(after + 1, "values") && c_is(after + 2, "[")) {
        *at = c_skip(after + 2);
        return item_of(value);
    }
    return value;
}

/* Moves `*at` past the expression if anything is known of it. */
static known_t evaluate(scope_t *scope, const c_token_t **at, uint32_t depth) {
    *at += c_is(*at, "&") && c_is_any(*at - 1, "( , =");
    const c_token_t *start = *at;
    if (depth > MOST_NESTING || is_member(start)) {
        return (known_t){0};
    }
    if (c_is(start, "(") && start->span == 2) { /* as macros write their parameters */
        const known_t inner = evaluate_argument(scope, start + 1, depth);
        *at = c_skip(start);
        return inner;
    }
    if (c_is_call(start)) {
        *at = c_skip(start + 1);
        return evaluate_call(scope, start, depth);
    }
    const known_t *variable = find_variable(scope, start);
    if (variable != NULL) {
        return evaluate_variable(at, *variable);
    }
    typed_value_t literal = {0};
    if ((start->kind == C_STRING || start->kind == C_WORD) &&
        c_literal(scope->arena, scope->inference->source, scope->file, at, &literal)) {
        return (known_t){.text = literal.value.text};
    }
    return (known_t){0};
}

/* Where a number goes */

/* The type of `int count` or `self->debris.count`, which ends before `equals`. */
static kiln_type destination_type(const scope_t *scope, const c_token_t *equals) {
    const c_token_t *last = equals - 1;
    if (last->kind != C_WORD) {
        return KILN_TYPE_FLOAT;
    }
    const c_token_t *first = last;
    while (c_is(first - 1, ".") && first[-2].kind == C_WORD) {
        first -= 2;
    }
    if (!c_is(first - 1, "->")) {
        return first == last ? c_number_type(last - 1) : KILN_TYPE_FLOAT;
    }
    buffer_t field = {.arena = scope->arena};
    for (const c_token_t *part = first; part <= last; part++) {
        buffer_add_text(&field, part->text);
    }
    size_t type = KILN_TYPE_FLOAT;
    return map_find(&scope->inference->source->field_types, buffer_text(&field), &type)
               ? (kiln_type)type
               : KILN_TYPE_FLOAT;
}

/* A float, unless it is stored as it is in something whole. A fraction may matter in any sum. */
static kiln_type number_type(const scope_t *scope, const c_token_t *start, const c_token_t *end) {
    if (c_is(start - 1, ")") && start[-2].kind == C_WORD && c_is(start - 3, "(") &&
        start[-4].kind != C_WORD) {
        return c_number_type(start - 2);
    }
    if (!c_is_any(start - 1, "= ? :") || !c_is_any(end, "; :")) {
        return KILN_TYPE_FLOAT;
    }
    const c_token_t *at = start - 1;
    while (at->kind != C_END && !c_is_any(at, "= ; { }") && start - at < MOST_STATEMENT_TOKENS) {
        at--;
    }
    return c_is(at, "=") ? destination_type(scope, at) : KILN_TYPE_FLOAT;
}

/* Uses */

/* Widens the tokens from `*start` to `*end` to the call of `function` that takes just them. */
static bool is_passed_to(const char *function, const c_token_t **start, const c_token_t **end) {
    if (!c_is(*start - 1, "(") || !c_is(*start - 2, function) || !c_is(*end, ")")) {
        return false;
    }
    *start -= 2;
    ++*end;
    return true;
}

static bool is_field_read(const char *field, const c_token_t **end) {
    const bool is_read = c_is_any(*end, "-> .") && c_is(*end + 1, field);
    *end += is_read ? 2 : 0;
    return is_read;
}

static schema_setting_t use_of(const scope_t *scope, const c_token_t *start, const c_token_t *end) {
    schema_setting_t use = {.place = c_place(scope->file, start)};
    if (is_passed_to("json_number", &start, &end) || is_field_read("number", &end)) {
        use.type = number_type(scope, start, end);
    } else if (is_passed_to("json_bool", &start, &end)) {
        use.type = KILN_TYPE_BOOL;
    } else if (is_passed_to("json_string", &start, &end) || is_field_read("string", &end)) {
        use.type =
            is_passed_to("entity_by_name", &start, &end) ? KILN_TYPE_ENTITY : KILN_TYPE_STRING;
    } else if (is_passed_to("entities_from_json_names", &start, &end)) {
        use.type = KILN_TYPE_ENTITY;
        use.is_list = true;
    }
    return use;
}

/* The type that serves both uses, or none. */
static kiln_type common_type(kiln_type a, kiln_type b) {
    const uint32_t both = 1U << a | 1U << b;
    if (both == (1U << KILN_TYPE_INT | 1U << KILN_TYPE_FLOAT)) {
        return KILN_TYPE_FLOAT;
    }
    if (both == (1U << KILN_TYPE_STRING | 1U << KILN_TYPE_ENTITY)) {
        return KILN_TYPE_STRING;
    }
    return a == b ? a : KILN_TYPE_NONE;
}

static void record_use(scope_t *scope, known_t value, schema_setting_t use) {
    inference_t *inference = scope->inference;
    use.name = value.path;
    use.is_list |= value.is_item;
    const size_t count = inference->reads.count;
    const size_t index = map_add(scope->arena, &inference->read_indices, use.name, count);
    if (index == count) {
        *LIST_PUSH(scope->arena, &inference->reads) = use;
        return;
    }
    schema_setting_t *read = &inference->reads.items[index];
    if (read->type == KILN_TYPE_NONE) {
        *read = use;
    } else if (use.type != KILN_TYPE_NONE) {
        read->type = common_type(read->type, use.type);
        if (read->type == KILN_TYPE_NONE || read->is_list != use.is_list) {
            map_add(scope->arena, &inference->untyped, use.name, 0);
        }
    }
}

/* Functions */

static void follow_helper(scope_t *scope, const c_token_t *call) {
    const c_source_t *source = scope->inference->source;
    const c_definition_t *macro = c_find(source, &source->macros, scope->file, call);
    const bool is_macro = macro != NULL && macro->parameters != NULL;
    const c_definition_t *callee =
        is_macro ? macro : c_find(source, &source->functions, scope->file, call);
    if (callee == NULL || text_starts_with(call->text, "json_value") ||
        c_is_any(call, "json_number json_bool json_string entities_from_json_names")) {
        return;
    }
    LIST(known_t) arguments = {0};
    bool takes_json = false;
    for (const c_token_t *at = call + 1; c_is_any(at, "( ,"); at = c_argument_end(at + 1)) {
        const known_t argument = evaluate_argument(scope, at + 1, 0);
        takes_json |= argument.path != NULL;
        *LIST_PUSH(scope->arena, &arguments) = argument;
    }
    if (takes_json || is_macro) {
        follow_call(scope, callee, is_macro, arguments.items, arguments.count);
    }
}

static void follow_token(scope_t *scope, const c_token_t *start) {
    const bool is_written = start->kind == C_WORD && c_is(start + 1, "=");
    const bool opens_arguments = c_is(start, "(") && start[-1].kind == C_WORD;
    if (is_written || opens_arguments) {
        return;
    }
    if (c_is_call(start) && !is_member(start)) {
        follow_helper(scope, start);
    }
    const c_token_t *end = start;
    const known_t value = evaluate(scope, &end, 0);
    if (value.path != NULL && *value.path != '\0') {
        record_use(scope, value, use_of(scope, start, end));
    }
}

/* An assignment takes effect after its value, which may use the variable, has been gone through. */
static void follow_body(scope_t *scope, const c_token_t *body, const c_token_t *end) {
    const c_token_t *variable = NULL;
    const c_token_t *value_end = NULL;
    known_t value = {0};
    for (const c_token_t *at = body; at != end && at->kind != C_END; at++) {
        if (variable != NULL && at >= value_end) {
            bind(scope, variable->text, value);
            variable = NULL;
        }
        if (variable == NULL && at->kind == C_WORD && !is_member(at) && c_is(at + 1, "=")) {
            variable = at;
            value_end = at + 2;
            value = evaluate(scope, &value_end, 0);
            value = c_is_any(value_end, "; , )") ? value : (known_t){0};
        }
        follow_token(scope, at);
    }
}

static void follow_call(const scope_t *caller, const c_definition_t *callee, bool is_macro,
                        const known_t *arguments, size_t count) {
    inference_t *inference = caller->inference;
    if (inference->call_count == MOST_CALLS || inference->depth == MOST_NESTING) {
        return;
    }
    scope_t scope = {.caller = is_macro ? caller : NULL,
                     .inference = inference,
                     .arena = caller->arena,
                     .file = callee->file};
    const c_token_t *end = callee->parameters;
    for (size_t i = 0; i < count && c_is_any(end, "( ,"); i++) {
        end = c_argument_end(end + 1);
        bind(&scope, end[-1].text, arguments[i]);
    }
    inference->call_count++;
    inference->depth++;
    follow_body(&scope, callee->body, is_macro ? NULL : c_skip(callee->body));
    inference->depth--;
}

static const c_definition_t *settings_function(const c_source_t *source, const c_vtab_t *vtab) {
    const c_token_t *opening = vtab->name + 2;
    for (const c_token_t *at = opening + 1; at < opening + opening->span; at = c_skip(at)) {
        if (c_is(at, ".") && c_is(at + 1, "settings") && c_is(at + 2, "=")) {
            return c_find(source, &source->functions, vtab->file, at + 3 + c_is(at + 3, "&"));
        }
    }
    return NULL;
}

bool c_infer_settings(job_t *job, const c_source_t *source, const c_vtab_t *vtab, schema_t *schema,
                      schema_type_t *type) {
    const c_definition_t *function = settings_function(source, vtab);
    if (function == NULL) {
        return true;
    }
    inference_t inference = {.source = source};
    const scope_t engine = {.inference = &inference, .arena = &job->arena};
    const known_t self_and_settings[] = {{0}, {.path = ""}};
    follow_call(&engine, function, false, self_and_settings, COUNT_OF(self_and_settings));

    for (size_t i = 0; i < inference.reads.count; i++) {
        schema_setting_t read = inference.reads.items[i];
        size_t unused = 0;
        if (map_find(&inference.untyped, read.name, &unused)) {
            read.type = KILN_TYPE_NONE;
        } else if (read.type == KILN_TYPE_NONE && map_find(&inference.outer, read.name, &unused)) {
            continue;
        }
        read.is_list &= read.type != KILN_TYPE_NONE;
        if (schema_find_setting(type, read.name) == NULL &&
            !schema_add_setting(job, schema, type, read)) {
            return false;
        }
    }
    return true;
}
