/* The other files that a Tiled map names. */
#include "base/path.h"
#include "level/importers/tiled/tiled.h"
#include "syntax/decode.h"
#include "syntax/xml.h"

static const char *named_path(tiled_t *tiled, const tiled_file_t *from, const json_t *source) {
    return intake_path(tiled->arena, from->folder, json_text(tiled->job, source, ""));
}

const char *tiled_identity(tiled_t *tiled, const tiled_file_t *from, const json_t *source) {
    const char *relative = named_path(tiled, from, source);
    const size_t index =
        map_add(tiled->arena, &tiled->identity_indices, relative, tiled->identities.count);
    if (index == tiled->identities.count) {
        const char *path = path_join(tiled->arena, tiled->map_folder, relative);
        const char *identity = os_real_path(tiled->arena, path);
        *LIST_PUSH(tiled->arena, &tiled->identities) = identity;
    }
    return tiled->identities.items[index];
}

static bool has_type(const json_t *root, const char *type) {
    const json_t *member = json_member(root, "type");
    return json_kind(member) == JSON_STRING && text_equal(json_text(NULL, member, ""), type);
}

/* Before Tiled 1.0 a file did not give its type. */
const char *tiled_kind(const json_t *root) {
    const bool has_tile_size = json_member(root, "tilewidth") != NULL;
    if (has_type(root, "template")) {
        return "template";
    }
    if (has_type(root, "world") ||
        json_member(json_first(json_member(root, "maps")), "fileName") != NULL ||
        json_member(json_first(json_member(root, "patterns")), "regexp") != NULL) {
        return "world";
    }
    if (has_type(root, "map") || (has_tile_size && json_member(root, "layers") != NULL)) {
        return "map";
    }
    return has_type(root, "tileset") || has_tile_size ? "tileset" : NULL;
}

const json_t *tiled_parse(intake_t *intake, const char *path, bytes_t file, bool *is_xml) {
    bytes_t text;
    if (!decode_text(intake->job, path, file, &text)) {
        return NULL;
    }
    *is_xml = xml_looks_like(text);
    return *is_xml ? tiled_from_xml(intake, path, text) : json_parse(intake->job, path, text);
}

/* The one tileset that is inside Tiled, for the rules of AutoMapping. */
static const json_t *built_in_tileset(arena_t *arena, place_t place) {
    static const char *const members[][2] = {{"type", "tileset"},
                                             {"name", "AutoMap Rules"},
                                             {"tilewidth", "32"},
                                             {"tileheight", "32"},
                                             {"tilecount", "5"}};
    json_t *root = json_new_root(arena, place);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        json_add_string(arena, root, members[i][0], place, members[i][1]);
    }
    return root;
}

static const json_t *read_named(tiled_t *tiled, const char *path, const json_t *source) {
    const char *name = json_text(tiled->job, source, "");
    if (text_equal(name, ":/automap-tiles.tsx") || text_equal(name, "qrc:/automap-tiles.tsx")) {
        return built_in_tileset(tiled->arena, json_place(source));
    }
    bytes_t file;
    bool is_xml = false;
    return job_read(tiled->job, path, json_place(source), JSON_MOST_BYTES, &file)
               ? tiled_parse(&tiled->intake, path, file, &is_xml)
               : NULL;
}

tiled_file_t tiled_open(tiled_t *tiled, const tiled_file_t *from, const json_t *source,
                        const char *kind) {
    const char *relative = named_path(tiled, from, source);
    const char *path = path_join(tiled->arena, tiled->map_folder, relative);
    const size_t index = map_add(tiled->arena, &tiled->file_indices,
                                 tiled_identity(tiled, from, source), tiled->files.count);
    if (index == tiled->files.count) {
        const tiled_file_t opened = {read_named(tiled, path, source),
                                     path_folder(tiled->arena, relative)};
        *LIST_PUSH(tiled->arena, &tiled->files) = opened;
    }
    tiled_file_t file = tiled->files.items[index];
    const char *found = tiled_kind(file.root);
    if (file.root != NULL && (found == NULL || !text_equal(found, kind))) {
        job_error(tiled->job, json_place(source), "'%s' is not a Tiled %s", path, kind);
        file.root = NULL;
    }
    return file;
}

const char *tiled_image(tiled_t *tiled, const tiled_file_t *file, const json_t *record) {
    const json_t *image = json_member(record, "image");
    if (text_starts_with(json_text(tiled->job, image, ""), "data:")) {
        job_warning(tiled->job, WARNING_NOT_KEPT, json_place(image),
                    "a picture embedded in the file is left out; save it as a file of its own");
        return "";
    }
    return named_path(tiled, file, image);
}
