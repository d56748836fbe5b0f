/* A schema from what C source declares: high_impact's ENTITY_TYPES and EDITOR_SIZE, and the macros
 * of kiln_declare.h.
 */
#include <inttypes.h>

#include "base/path.h"
#include "level/schema/c_arguments.h"
#include "level/schema/c_preprocess.h"

enum {
    EDITOR_DEFAULT_SIZE = 8, /* Weltmeister's, for a type without EDITOR_SIZE */
    MOST_LIST_NESTING = 16
};

typedef struct reader {
    job_t *job;
    schema_t *schema;
    c_source_t source;
    c_declaration_list_t declarations;
    const c_definition_t *type_list; /* ENTITY_TYPES, or NULL */
    map_t lists_read;
    LIST(schema_setting_t) common;
    map_t common_indices;
    bool reads_details;            /* the types themselves come first */
    map_t met;                     /* to the first declaration of each thing at each site */
    const c_declaration_t **sizes; /* that gave each type its own */
} reader_t;

static schema_type_t *type_named(const reader_t *reader, const char *name) {
    size_t index = 0;
    return map_find(&reader->schema->type_indices, name, &index)
               ? &reader->schema->types.items[index]
               : NULL;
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
        return job_error(
            reader->job, place,
            "ENTITY_TYPES is defined again, differently, at %s, and levelc cannot tell which "
            "counts; keep one, or give --entities the files of one game only",
            schema_place_text(&reader->job->arena, reader->type_list->other));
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

/* Declarations */

static c_arguments_t arguments_of(const reader_t *reader, const c_declaration_t *declaration) {
    return (c_arguments_t){reader->job, reader->schema, declaration->site.file};
}

static place_t place_of(const c_declaration_t *declaration) {
    return c_place(declaration->site.file, declaration->call);
}

/* A KILN_ENTITY's name has been read once already, so this reports nothing. */
static schema_type_t *type_of_entity(const reader_t *reader, const c_declaration_t *declaration,
                                     const c_token_t *entity) {
    const c_arguments_t arguments = arguments_of(reader, declaration);
    const c_token_t *at = entity + 2;
    return type_named(reader, c_read_name(&arguments, &at));
}

/* A vtab ends its type's code, so the next one in the file counts, or else the last. */
static schema_type_t *type_of_code(const reader_t *reader, c_site_t site) {
    const c_vtab_t *vtabs = reader->source.vtabs.items;
    const size_t count = reader->source.vtabs.count;
    size_t next = 0;
    for (size_t end = count; next < end;) {
        const c_vtab_t *middle = &vtabs[next + (end - next) / 2];
        if (middle->file < site.file || (middle->file == site.file && middle->name < site.token)) {
            next = (size_t)(middle - vtabs) + 1;
        } else {
            end = (size_t)(middle - vtabs);
        }
    }
    if (next < count && vtabs[next].file == site.file) {
        return type_named(reader, vtabs[next].type_name);
    }
    if (next != 0 && vtabs[next - 1].file == site.file) {
        return type_named(reader, vtabs[next - 1].type_name);
    }
    return type_named(reader, path_stem(&reader->job->arena, site.file->path));
}

/* Its own file says whose it is; or else it is a fragment, and the file that includes it does. */
static schema_type_t *owner_of(const reader_t *reader, const c_declaration_t *declaration) {
    if (declaration->own_entity != NULL) {
        return type_of_entity(reader, declaration, declaration->own_entity);
    }
    schema_type_t *type = type_of_code(reader, declaration->site);
    if (type == NULL && declaration->outer_entity != NULL) {
        return type_of_entity(reader, declaration, declaration->outer_entity);
    }
    if (type == NULL && declaration->includer.file != NULL) {
        type = type_of_code(reader, declaration->includer);
    }
    return type == NULL && declaration->latest_entity != NULL && reader->type_list == NULL
               ? type_of_entity(reader, declaration, declaration->latest_entity)
               : type;
}

static const char *origins_of(const c_declaration_t *declaration) {
    return *declaration->origins != '\0' ? declaration->origins : "no macro";
}

/* A header is met once for each file that includes it. `what` is all that the declaration is about.
 */
static bool is_new(reader_t *reader, const c_declaration_t *declaration, const char *what) {
    arena_t *arena = &reader->job->arena;
    const c_site_t site = declaration->site;
    const char *key =
        text_format(arena, "%zu %zu %s %s", (size_t)(site.file - reader->source.files),
                    (size_t)(site.token - site.file->code), declaration->call->text, what);
    const size_t index = (size_t)(declaration - reader->declarations.items);
    const c_declaration_t *first =
        &reader->declarations.items[map_add(arena, &reader->met, key, index)];
    if (first == declaration && declaration->doubt != NULL && reader->reads_details) {
        job_warning(reader->job, WARNING_UNREAD_INCLUDE, place_of(declaration), "%s",
                    declaration->doubt);
    }
    if (reader->reads_details && !c_runs_equal(first->call, declaration->call)) {
        job_error(reader->job, place_of(declaration),
                  "this is read more than once, and has two values: one from %s, and one from %s; "
                  "make them agree",
                  origins_of(first), origins_of(declaration));
    }
    return first == declaration;
}

/* Where ENTITY_TYPES gives the types, KILN_ENTITY only picks one of them. */
static void declare_type(reader_t *reader, const c_declaration_t *declaration) {
    const c_arguments_t arguments = arguments_of(reader, declaration);
    const c_token_t *at = declaration->call + 2;
    const char *name = c_read_name(&arguments, &at);
    if (name == NULL || !is_new(reader, declaration, name)) {
        return;
    }
    if (reader->type_list == NULL) {
        schema_add_type(reader->job, reader->schema, name, place_of(declaration));
    } else if (type_named(reader, name) == NULL) {
        job_error(reader->job, place_of(declaration),
                  "'%s' is not in ENTITY_TYPES (%s); add it there", name,
                  schema_place_text(&reader->job->arena,
                                    c_place(reader->type_list->file, reader->type_list->name)));
    }
}

/* The later of two sizes counts, unless there is no telling whether the compiler sees it. */
static void set_size(reader_t *reader, const c_declaration_t *declaration, schema_type_t *type,
                     const double size[2]) {
    const c_declaration_t **earlier = &reader->sizes[type->id - 1];
    if (*earlier != NULL && declaration->is_conditional &&
        (type->width != size[0] || type->height != size[1])) {
        job_error(reader->job, place_of(declaration),
                  "'%s' has two sizes, here and at %s, and levelc cannot tell which the compiler "
                  "takes; keep one",
                  type->name, schema_place_text(&reader->job->arena, place_of(*earlier)));
    }
    *earlier = declaration;
    schema_set_size(reader->job, type, place_of(declaration), size[0], size[1]);
}

static void read_entity(reader_t *reader, const c_declaration_t *declaration) {
    const c_arguments_t arguments = arguments_of(reader, declaration);
    const c_token_t *at = declaration->call + 2;
    const char *name = c_read_name(&arguments, &at);
    double size[2] = {0};
    if (!is_new(reader, declaration, name) || c_is(at, ")")) {
        return;
    }
    if (!c_is(at, ",")) {
        job_error(reader->job, c_place(arguments.file, at),
                  "expected the form (name, width, height), but found '%s'", at->text);
    } else if (c_read_size(&arguments, at + 1, true, size)) {
        set_size(reader, declaration, type_named(reader, name), size);
    }
}

/* The editor passes over a size that it cannot read, and a file that is no type's. So do we. */
static void read_editor_size(reader_t *reader, const c_declaration_t *declaration) {
    const c_arguments_t arguments = arguments_of(reader, declaration);
    schema_type_t *type = owner_of(reader, declaration);
    double size[2] = {0};
    if (type != NULL && is_new(reader, declaration, type->name) &&
        c_read_size(&arguments, declaration->call + 2, false, size)) {
        set_size(reader, declaration, type, size);
    }
}

static schema_type_t *required_owner(reader_t *reader, const c_declaration_t *declaration,
                                     const char *what) {
    schema_type_t *type = owner_of(reader, declaration);
    if (type == NULL && is_new(reader, declaration, "")) {
        job_error(reader->job, place_of(declaration),
                  "this %s belongs to no entity type; put KILN_ENTITY(name) above it%s", what,
                  reader->type_list != NULL ? ", or add the file's type to ENTITY_TYPES" : "");
    }
    return type;
}

static void read_own_setting(reader_t *reader, const c_declaration_t *declaration) {
    const c_arguments_t arguments = arguments_of(reader, declaration);
    schema_type_t *type = required_owner(reader, declaration, "setting");
    schema_setting_t setting = {0};
    if (type != NULL && c_read_setting(&arguments, declaration->call, &setting) &&
        is_new(reader, declaration,
               text_format(&reader->job->arena, "%" PRIu32 " %s", type->id, setting.name))) {
        schema_add_setting(reader->job, reader->schema, type, setting);
    }
}

static void read_sprite(reader_t *reader, const c_declaration_t *declaration) {
    schema_type_t *type = required_owner(reader, declaration, "sprite");
    const c_token_t *sprite = declaration->call + 2;
    const bool has_animation = c_is(sprite + 1, ",") && sprite[2].kind == C_STRING;
    if (sprite->kind != C_STRING || !c_is(sprite + (has_animation ? 3 : 1), ")")) {
        job_error(reader->job, place_of(declaration),
                  "expected the form (\"sprite\") or (\"sprite\", \"animation\"), in quotes");
    } else if (type != NULL && is_new(reader, declaration, type->name)) {
        schema_set_sprite(reader->job, type, place_of(declaration), sprite->text,
                          has_animation ? sprite[2].text : NULL);
    }
}

static void read_common_setting(reader_t *reader, const c_declaration_t *declaration) {
    schema_setting_t setting = {0};
    const c_arguments_t arguments = arguments_of(reader, declaration);
    if (!c_read_setting(&arguments, declaration->call, &setting) ||
        !is_new(reader, declaration, setting.name)) {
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

static bool read_types(reader_t *reader) {
    const size_t errors_before = reader->job->error_count;
    for (size_t i = 0; i < reader->declarations.count; i++) {
        if (c_is(reader->declarations.items[i].call, "KILN_ENTITY")) {
            declare_type(reader, &reader->declarations.items[i]);
        }
    }
    return reader->job->error_count == errors_before;
}

static bool read_details(reader_t *reader) {
    static const struct {
        const char *macro;
        void (*read)(reader_t *reader, const c_declaration_t *declaration);
    } readers[] = {
        {"KILN_ENTITY", read_entity},
        {"EDITOR_SIZE", read_editor_size},
        {"KILN_SETTING", read_own_setting},
        {"KILN_SPRITE", read_sprite},
        {"KILN_COMMON_SETTING", read_common_setting},
    };
    const size_t errors_before = reader->job->error_count;
    reader->met = (map_t){0};
    reader->reads_details = true;
    reader->sizes =
        ARENA_NEW(&reader->job->arena, const c_declaration_t *, reader->schema->types.count);
    for (size_t i = 0; i < reader->declarations.count; i++) {
        for (size_t j = 0; j < COUNT_OF(readers); j++) {
            if (c_is(reader->declarations.items[i].call, readers[j].macro)) {
                readers[j].read(reader, &reader->declarations.items[i]);
            }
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

bool schema_read_c(job_t *job, schema_t *schema, const c_file_list_t *files, size_t named_count) {
    reader_t reader = {.job = job, .schema = schema};
    if (!c_preprocess(job, files, named_count, &reader.declarations)) {
        return false;
    }
    reader.source = c_source_index(&job->arena, files->items, named_count);
    const size_t first_type = schema->types.count;
    return read_x_macro(&reader) && read_types(&reader) && read_details(&reader) &&
           add_common_settings(&reader, first_type) && infer_settings(&reader);
}
