/* A schema from what C source declares: high_impact's ENTITY_TYPES and EDITOR_SIZE, and the macros
 * of kiln_declare.h.
 */
#include "base/path.h"
#include "level/schema/c_source.h"

enum {
    EDITOR_DEFAULT_SIZE = 8, /* Weltmeister's, for a type without EDITOR_SIZE */
    MOST_LIST_NESTING = 16
};

typedef struct reader {
    job_t *job;
    schema_t *schema;
    c_source_t source;
    size_t file_count;
    const c_definition_t *type_list; /* ENTITY_TYPES, or NULL */
    map_t lists_read;
    LIST(schema_setting_t) common;
    map_t common_indices;

    const c_file_t *file;    /* the one at hand */
    const char *latest_type; /* of its latest KILN_ENTITY */
    size_t vtab;             /* the first that does not come before the token at hand */
} reader_t;

static schema_type_t *type_named(const reader_t *reader, const char *name) {
    size_t index = 0;
    return map_find(&reader->schema->type_indices, name, &index)
               ? &reader->schema->types.items[index]
               : NULL;
}

static bool expected(const reader_t *reader, const c_token_t *found, const char *what) {
    return job_error(reader->job, c_place(reader->file, found), "expected %s, but found '%s'", what,
                     found->text);
}

/* The X-macro */

static bool read_type_list(reader_t *reader, const c_definition_t *list, uint32_t depth);

/* One TYPE(ENUM_NAME, name), or OTHER_LIST(TYPE). Anything else might shift the ids unseen. */
static bool read_list_entry(reader_t *reader, const c_definition_t *list, const c_token_t *entry,
                            uint32_t depth) {
    const char *parameter = list->parameters[1].text;
    const bool is_call = c_is_call(entry);
    if (is_call && c_is(entry, parameter) && entry[1].span == 4 && c_is(entry + 3, ",")) {
        schema_type_t *type = schema_add_type(reader->job, reader->schema, entry[4].text,
                                              c_place(list->file, entry + 4));
        return type != NULL && schema_set_size(reader->job, type, type->place, EDITOR_DEFAULT_SIZE,
                                               EDITOR_DEFAULT_SIZE);
    }
    const c_definition_t *inner =
        c_find(&reader->source, &reader->source.macros, list->file, entry);
    if (is_call && inner != NULL && entry[1].span == 2 && c_is(entry + 2, parameter)) {
        return read_type_list(reader, inner, depth + 1);
    }
    return job_error(reader->job, c_place(list->file, entry),
                     "expected %s(ENUM_NAME, name) in the list of entity types, or another such "
                     "list that is defined once, but found '%s'",
                     parameter, entry->text);
}

static bool read_type_list(reader_t *reader, const c_definition_t *list, uint32_t depth) {
    const place_t place = c_place(list->file, list->name);
    const size_t count = reader->lists_read.count;
    if (list->parameters == NULL || list->parameters->span != 2) {
        return job_error(reader->job, place, "%s must take one parameter, as in %s(TYPE)",
                         list->name->text, list->name->text);
    }
    if (map_add(&reader->job->arena, &reader->lists_read, list->name->text, count) != count ||
        depth == MOST_LIST_NESTING) {
        return job_error(reader->job, place,
                         "%s comes twice in the list of entity types, or over %d lists deep",
                         list->name->text, MOST_LIST_NESTING);
    }
    for (const c_token_t *entry = list->body; entry->kind != C_END; entry = c_skip(entry + 1)) {
        if (!read_list_entry(reader, list, entry, depth)) {
            return false;
        }
    }
    return true;
}

static bool read_x_macro(reader_t *reader) {
    const c_definitions_t *macros = &reader->source.macros;
    size_t index = 0;
    if (!map_find(&macros->anywhere, "ENTITY_TYPES", &index)) {
        return true;
    }
    reader->type_list = &macros->all.items[index];
    const place_t place = c_place(reader->type_list->file, reader->type_list->name);
    if (reader->type_list->is_ambiguous) {
        return job_error(reader->job, place,
                         "ENTITY_TYPES is defined again, differently, and levelc cannot tell which "
                         "counts; keep one, or give --entities the files of one game only");
    }
    if (reader->schema->types.count != 0) {
        return job_error(reader->job, place,
                         "the ids of ENTITY_TYPES must start at 1, as the engine's do; give "
                         "--entities the C source before the JSON");
    }
    /* The engine itself reads every entity's name. */
    schema_setting_id(&reader->job->arena, reader->schema, "name");
    return read_type_list(reader, reader->type_list, 0);
}

/* Arguments */

/* A string, or words joined by dots. */
static const char *read_name(const reader_t *reader, const c_token_t **at) {
    if ((*at)->kind == C_STRING) {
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

static bool read_side(const reader_t *reader, const c_token_t **at, double *side) {
    typed_value_t literal = {0};
    schema_value_t value = {0};
    const bool ok = c_literal(&reader->job->arena, &reader->source, reader->file, at, &literal) &&
                    schema_convert(&reader->job->arena, literal, KILN_TYPE_FLOAT, &value);
    *side = value.number;
    return ok;
}

/* Reads `width, height)`. */
static bool read_size(const reader_t *reader, const c_token_t *at, double size[2]) {
    return read_side(reader, &at, &size[0]) && accept(&at, ",") &&
           read_side(reader, &at, &size[1]) && c_is(at, ")");
}

static bool read_default_item(const reader_t *reader, const c_token_t **at,
                              schema_setting_t *setting) {
    const c_token_t *start = *at;
    typed_value_t literal = {0};
    if (!c_literal(&reader->job->arena, &reader->source, reader->file, at, &literal)) {
        return expected(reader, start, "a number, a string, true, false, or a #define of one");
    }
    return schema_add_default(reader->job, c_place(reader->file, start), setting, literal);
}

static bool read_default(const reader_t *reader, const c_token_t **at, schema_setting_t *setting) {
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

static bool read_setting_type(const reader_t *reader, const c_token_t **at,
                              schema_setting_t *setting) {
    if (!accept(at, ",") || (*at)->kind != C_WORD) {
        return expected(reader, *at, "a comma and the setting's type");
    }
    const c_token_t *word = (*at)++;
    const bool is_list = c_is(*at, "[") && (*at)->span == 1;
    *at += is_list ? 2 : 0;
    return schema_parse_type(
        reader->job, reader->schema, c_place(reader->file, word),
        text_format(&reader->job->arena, "%s%s", word->text, is_list ? "[]" : ""), setting);
}

static bool read_setting(const reader_t *reader, const c_token_t *call, schema_setting_t *setting) {
    const c_token_t *at = call + 2;
    *setting = (schema_setting_t){.place = c_place(reader->file, call)};
    setting->name = read_name(reader, &at);
    if (setting->name == NULL || !read_setting_type(reader, &at, setting) ||
        (accept(&at, "=") && !read_default(reader, &at, setting))) {
        return false;
    }
    if (accept(&at, ",") && at->kind == C_STRING) {
        setting->description = at++->text;
    }
    return c_is(at, ")") ||
           expected(reader, at, "the form (name, type = default, \"description\"), with no sums");
}

/* Declarations */

/* A vtab ends its type's code, so the next one in the file counts, or else the last. */
static schema_type_t *owner_of(reader_t *reader, const c_token_t *token) {
    if (reader->latest_type != NULL) {
        return type_named(reader, reader->latest_type);
    }
    const c_vtab_t *vtabs = reader->source.vtabs.items;
    const size_t count = reader->source.vtabs.count;
    size_t next = reader->vtab;
    while (next < count && (vtabs[next].file < reader->file ||
                            (vtabs[next].file == reader->file && vtabs[next].name < token))) {
        next++;
    }
    reader->vtab = next;
    if (next < count && vtabs[next].file == reader->file) {
        return type_named(reader, vtabs[next].type_name);
    }
    if (next != 0 && vtabs[next - 1].file == reader->file) {
        return type_named(reader, vtabs[next - 1].type_name);
    }
    return type_named(reader, path_stem(&reader->job->arena, reader->file->path));
}

/* Where ENTITY_TYPES gives the types, KILN_ENTITY only picks one of them. */
static void declare_type(reader_t *reader, const c_token_t *call) {
    const c_token_t *at = call + 2;
    const char *name = read_name(reader, &at);
    const place_t place = c_place(reader->file, call);
    if (name != NULL && reader->type_list == NULL) {
        schema_add_type(reader->job, reader->schema, name, place);
    } else if (name != NULL && type_named(reader, name) == NULL) {
        job_error(reader->job, place, "'%s' is not in ENTITY_TYPES (%s); add it there", name,
                  schema_place_text(&reader->job->arena,
                                    c_place(reader->type_list->file, reader->type_list->name)));
    }
}

static void read_entity(reader_t *reader, const c_token_t *call) {
    const c_token_t *at = call + 2;
    reader->latest_type = read_name(reader, &at);
    double size[2] = {0};
    if (accept(&at, ",") && read_size(reader, at, size)) {
        schema_set_size(reader->job, owner_of(reader, call), c_place(reader->file, at), size[0],
                        size[1]);
    } else if (!c_is(at, ")")) {
        expected(reader, at, "the form (name, width, height), each side a number or its #define");
    }
}

/* The editor passes over a size that it cannot read, and a file that is no type's. So do we. */
static void read_editor_size(reader_t *reader, const c_token_t *call) {
    schema_type_t *type = owner_of(reader, call);
    double size[2] = {0};
    if (type != NULL && read_size(reader, call + 2, size)) {
        schema_set_size(reader->job, type, c_place(reader->file, call), size[0], size[1]);
    }
}

static schema_type_t *required_owner(reader_t *reader, const c_token_t *call, const char *what) {
    schema_type_t *type = owner_of(reader, call);
    if (type == NULL) {
        job_error(reader->job, c_place(reader->file, call),
                  "this %s belongs to no entity type; put KILN_ENTITY(name) above it%s", what,
                  reader->type_list != NULL ? ", or add the file's type to ENTITY_TYPES" : "");
    }
    return type;
}

static void read_own_setting(reader_t *reader, const c_token_t *call) {
    schema_type_t *type = required_owner(reader, call, "setting");
    schema_setting_t setting = {0};
    if (type != NULL && read_setting(reader, call, &setting)) {
        schema_add_setting(reader->job, reader->schema, type, setting);
    }
}

static const char *read_string(const reader_t *reader, const c_token_t **at) {
    const bool is_string = (*at)->kind != C_NUMBER;
    typed_value_t literal = {0};
    return c_literal(&reader->job->arena, &reader->source, reader->file, at, &literal) && is_string
               ? literal.value.text
               : NULL;
}

static void read_sprite(reader_t *reader, const c_token_t *call) {
    schema_type_t *type = required_owner(reader, call, "sprite");
    const c_token_t *at = call + 2;
    const char *sprite = read_string(reader, &at);
    const bool has_animation = sprite != NULL && accept(&at, ",");
    const char *animation = has_animation ? read_string(reader, &at) : NULL;
    if (sprite == NULL || (has_animation && animation == NULL) || !c_is(at, ")")) {
        job_error(reader->job, c_place(reader->file, call),
                  "expected the form (\"sprite\") or (\"sprite\", \"animation\"), in quotes");
    } else if (type != NULL) {
        schema_set_sprite(reader->job, type, c_place(reader->file, call), sprite, animation);
    }
}

static void read_common_setting(reader_t *reader, const c_token_t *call) {
    schema_setting_t setting = {0};
    if (!read_setting(reader, call, &setting)) {
        return;
    }
    arena_t *arena = &reader->job->arena;
    const size_t first =
        map_add(arena, &reader->common_indices, setting.name, reader->common.count);
    if (first != reader->common.count) {
        job_error(reader->job, setting.place,
                  "the common setting '%s' is declared twice; the first is at %s", setting.name,
                  schema_place_text(arena, reader->common.items[first].place));
        return;
    }
    schema_setting_id(arena, reader->schema, setting.name);
    *LIST_PUSH(arena, &reader->common) = setting;
}

typedef struct declaration {
    const char *macro;
    void (*read)(reader_t *reader, const c_token_t *call);
} declaration_t;

static const declaration_t type_declarations[] = {{"KILN_ENTITY", declare_type}, {NULL, NULL}};

static const declaration_t detail_declarations[] = {
    {"KILN_ENTITY", read_entity},
    {"EDITOR_SIZE", read_editor_size},
    {"KILN_SETTING", read_own_setting},
    {"KILN_SPRITE", read_sprite},
    {"KILN_COMMON_SETTING", read_common_setting},
    {NULL, NULL},
};

static void read_declaration(reader_t *reader, const c_token_t *at, const declaration_t *known) {
    while (known->macro != NULL && !c_is(at, known->macro)) {
        known++;
    }
    if (known->macro != NULL && c_is_call(at)) {
        known->read(reader, at);
    } else if (known->macro != NULL && c_is(at + 1, "(")) {
        job_error(reader->job, c_place(reader->file, at), "the bracket of this %s is never closed",
                  known->macro);
    }
}

static bool read_declarations(reader_t *reader, const declaration_t *known) {
    const size_t errors_before = reader->job->error_count;
    for (size_t i = 0; i < reader->file_count; i++) {
        reader->file = &reader->source.files[i];
        reader->latest_type = NULL;
        for (const c_token_t *at = reader->file->code; at->kind != C_END; at++) {
            read_declaration(reader, at, known);
        }
    }
    return reader->job->error_count == errors_before;
}

/* A type's own declaration of the same name prevails. */
static bool add_common_settings(reader_t *reader, size_t first_type) {
    if (reader->type_list != NULL) {
        *LIST_PUSH(&reader->job->arena, &reader->common) =
            (schema_setting_t){.name = "name",
                               .type = KILN_TYPE_STRING,
                               .place = c_place(reader->type_list->file, reader->type_list->name)};
    }
    for (size_t i = first_type; i < reader->schema->types.count; i++) {
        schema_type_t *type = &reader->schema->types.items[i];
        for (size_t j = 0; j < reader->common.count; j++) {
            const schema_setting_t *setting = &reader->common.items[j];
            if (schema_find_setting(type, setting->name) == NULL &&
                !schema_add_setting(reader->job, reader->schema, type, *setting)) {
                return false;
            }
        }
    }
    return true;
}

static bool infer_settings(const reader_t *reader) {
    for (size_t i = 0; i < reader->source.vtabs.count; i++) {
        const c_vtab_t *vtab = &reader->source.vtabs.items[i];
        schema_type_t *type = type_named(reader, vtab->type_name);
        if (type != NULL &&
            !c_infer_settings(reader->job, &reader->source, vtab, reader->schema, type)) {
            return false;
        }
    }
    return true;
}

bool schema_read_c(job_t *job, schema_t *schema, const c_file_t *files, size_t count) {
    reader_t reader = {.job = job,
                       .schema = schema,
                       .source = c_source_index(&job->arena, files, count),
                       .file_count = count};
    const size_t first_type = schema->types.count;
    return read_x_macro(&reader) && read_declarations(&reader, type_declarations) &&
           read_declarations(&reader, detail_declarations) &&
           add_common_settings(&reader, first_type) && infer_settings(&reader);
}
