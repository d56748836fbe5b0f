/* From the paths that --entities names to a schema. */
#include <string.h>

#include "base/own_file.h"
#include "base/path.h"
#include "level/schema/build.h"
#include "syntax/decode.h"
#include "syntax/xml.h"

typedef struct json_file {
    const json_t *root;
    const schema_editor_t *editor; /* NULL for our own JSON */
    bool precedes_c;
} json_file_t;

typedef struct sources {
    c_file_list_t c_files;
    size_t named_c_count; /* those that are only included come after */
    LIST(json_file_t) json_files;
    map_t seen; /* real paths, so that neither a repeat nor a loop of links is read twice */
} sources_t;

static bool has_c_extension(const char *path) {
    static const char *const extensions[] = {".c",   ".h",   ".cc",  ".hh", ".cpp",
                                             ".hpp", ".cxx", ".hxx", ".inc"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

/* Looks without job_read(), which would make the header depend on itself. */
bool schema_is_our_header(arena_t *arena, const char *path) {
    if (os_file_info(path).kind != OS_FILE) {
        return false;
    }
    const arena_mark_t mark = arena_mark(arena);
    bytes_t contents = {0};
    const bool is_ours = os_read_file(arena, path, SCHEMA_MOST_SOURCE_BYTES, &contents) == OS_OK &&
                         (text_starts_with((const char *)contents.data, SCHEMA_HEADER_OPENING) ||
                          own_file_is_pack_code(contents));
    arena_release(arena, mark);
    return is_ours;
}

/* JSON or XML: no C file begins as those do. What is passed over covers every byte order mark. */
static bool is_data(const char *path, bytes_t contents) {
    size_t at = 0;
    while (at < contents.size && (contents.data[at] <= ' ' || contents.data[at] >= 0x80)) {
        at++;
    }
    const uint8_t first = at < contents.size ? contents.data[at] : 0;
    return path_has_extension(path, ".json") || path_has_extension(path, ".ldtk") ||
           path_has_extension(path, ".tiled-project") || first == '{' ||
           ((first == '<' || first == '[') && !has_c_extension(path));
}

static bool add_data(job_t *job, sources_t *sources, const char *path, bytes_t contents) {
    static const schema_editor_t *const editors[] = {&schema_ldtk, &schema_tiled};
    bytes_t text = {0};
    if (!decode_text(job, path, contents, &text)) {
        return false;
    }
    json_file_t file = {.root = xml_looks_like(text) ? schema_tiled_from_xml(job, path, text)
                                                     : json_parse(job, path, text),
                        .precedes_c = sources->c_files.count == 0};
    if (file.root == NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(editors) && file.editor == NULL; i++) {
        file.editor = editors[i]->recognises(file.root) ? editors[i] : NULL;
    }
    *LIST_PUSH(&job->arena, &sources->json_files) = file;
    return true;
}

static bool add_contents(job_t *job, sources_t *sources, const char *path, bytes_t contents,
                         bool may_be_json) {
    if (may_be_json && is_data(path, contents)) {
        return add_data(job, sources, path, contents);
    }
    sources->named_c_count++;
    return c_tokenize(job, path, contents, LIST_PUSH(&job->arena, &sources->c_files));
}

static bool add_path(job_t *job, sources_t *sources, const char *path, bool is_named);

/* The folder is an input too: a file that appears in it may declare something. */
static bool add_folder(job_t *job, sources_t *sources, const char *folder) {
    job_depend(job, folder);
    text_list_t names = {0};
    const os_error_t error = os_list_folder(&job->arena, folder, &names);
    if (error != OS_OK) {
        return job_error(job, IN_FILE(folder), "cannot list it: %s", os_error_text(error));
    }
    bool ok = true;
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(&job->arena, folder, names.items[i]);
        const os_file_kind_t kind = os_file_info(path).kind;
        const bool is_wanted = kind == OS_FOLDER || (kind == OS_FILE && has_c_extension(path));
        if (is_wanted && names.items[i][0] != '.') {
            ok &= add_path(job, sources, path, false);
        }
    }
    return ok;
}

static bool add_path(job_t *job, sources_t *sources, const char *path, bool is_named) {
    const size_t index = sources->seen.count;
    if (map_add(&job->arena, &sources->seen, os_real_path(&job->arena, path), index) != index ||
        schema_is_our_header(&job->arena, path)) {
        return true;
    }
    if (os_file_info(path).kind == OS_FOLDER) {
        return add_folder(job, sources, path);
    }
    /* An LDtk project holds its levels too. */
    const size_t limit =
        path_has_extension(path, ".ldtk") ? JSON_MOST_BYTES : SCHEMA_MOST_SOURCE_BYTES;
    bytes_t contents = {0};
    return job_read(job, path, NOWHERE, limit, &contents) &&
           add_contents(job, sources, path, contents, is_named);
}

static bool read_json_files(job_t *job, schema_t *schema, const sources_t *sources, bool before_c) {
    bool ok = true;
    for (size_t i = 0; i < sources->json_files.count; i++) {
        const json_file_t *file = &sources->json_files.items[i];
        if (file->editor == NULL && file->precedes_c == before_c) {
            ok &= schema_read_json(job, schema, file->root);
        }
    }
    return ok;
}

static bool read_editors(job_t *job, schema_t *schema, const sources_t *sources, bool for_enums) {
    const size_t errors_before = job->error_count;
    for (size_t i = 0; i < sources->json_files.count; i++) {
        const json_file_t *file = &sources->json_files.items[i];
        if (file->editor != NULL) {
            (for_enums ? file->editor->read_enums : file->editor->read_classes)(job, schema,
                                                                                file->root);
        }
    }
    return job->error_count == errors_before;
}

static const schema_t *read_sources(job_t *job, const sources_t *sources, place_t first) {
    schema_t *schema = ARENA_NEW(&job->arena, schema_t, 1);
    if (!read_editors(job, schema, sources, true)) {
        return NULL;
    }
    bool ok = read_json_files(job, schema, sources, true);
    ok &= schema_read_c(job, schema, &sources->c_files, sources->named_c_count);
    ok &= read_json_files(job, schema, sources, false);
    schema->own_setting_ids = schema->setting_names.count;
    schema->has_own_types = schema->types.count != 0;
    ok = ok && read_editors(job, schema, sources, false) && schema_merge_classes(job, schema);
    if (ok && schema->types.count == 0 && sources->json_files.count == 0) {
        ok = job_error(job, first,
                       "found no entity types; declare them with KILN_ENTITY, or give --entities "
                       "the header that defines ENTITY_TYPES as well");
    }
    if (!ok) {
        return NULL;
    }
    schema_finish(&job->arena, schema);
    job_note(job, first, "%zu entity types and %zu settings", schema->types.count,
             schema->setting_names.count);
    return schema;
}

const schema_t *schema_load(job_t *job, const char *const *paths, size_t count) {
    sources_t sources = {0};
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ok &= add_path(job, &sources, paths[i], true);
    }
    ok = ok && c_follow_includes(job, &sources.c_files);
    return ok ? read_sources(job, &sources, count != 0 ? IN_FILE(paths[0]) : NOWHERE) : NULL;
}

const schema_t *schema_parse(job_t *job, const char *path, bytes_t contents) {
    sources_t sources = {0};
    return add_contents(job, &sources, path, contents, true)
               ? read_sources(job, &sources, IN_FILE(path))
               : NULL;
}
