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

const json_t *tiled_parse(tiled_t *tiled, const char *path, bytes_t file) {
    bytes_t text;
    if (!decode_text(tiled->job, path, file, &text)) {
        return NULL;
    }
    return xml_looks_like(text) ? tiled_from_xml(&tiled->intake, path, text)
                                : json_parse(tiled->job, path, text);
}

tiled_file_t tiled_open(tiled_t *tiled, const tiled_file_t *from, const json_t *source,
                        const char *kind) {
    const char *relative = named_path(tiled, from, source);
    const char *path = path_join(tiled->arena, tiled->map_folder, relative);
    const size_t index = map_add(tiled->arena, &tiled->file_indices,
                                 tiled_identity(tiled, from, source), tiled->files.count);
    if (index == tiled->files.count) {
        bytes_t bytes;
        const bool is_read =
            job_read(tiled->job, path, json_place(source), JSON_MOST_BYTES, &bytes);
        const tiled_file_t opened = {is_read ? tiled_parse(tiled, path, bytes) : NULL,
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
