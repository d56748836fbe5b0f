#include "level/import.h"

#include <string.h>

#include "base/kiln_file.h"
#include "image/picture.h"
#include "level/file_kind.h"
#include "syntax/decode.h"

/* Weltmeister's files say least about what they are, so it comes last. */
static const level_importer_t *const importers[] = {
    &tiled_importer,
    &ldtk_importer,
    &weltmeister_importer,
};

const char *level_past_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        const char *end = text_starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
        if (end != NULL) {
            at = end + 2;
        } else if (text_starts_with(at, "//")) {
            at += strcspn(at, "\r\n");
        } else {
            return at;
        }
    }
}

static bool refuse(job_t *job, const char *path, const char *cause) {
    buffer_t editors = {.arena = &job->arena};
    for (size_t i = 0; i < COUNT_OF(importers); i++) {
        const char *joint = i + 1 < COUNT_OF(importers) ? ", " : " or ";
        buffer_format(&editors, "%s%s", i != 0 ? joint : "", importers[i]->editor);
    }
    return job_error(job, IN_FILE(path), "%s; give a level as %s saves it", cause,
                     buffer_text(&editors));
}

bool level_import(job_t *job, const char *path, bytes_t file, const char *wanted, const char *root,
                  level_list_t *levels) {
    if (kiln_file_has_magic(file)) {
        return refuse(job, path, "this file has been compiled already");
    }
    level_source_t source = {.path = path, .wanted = wanted, .root = root};
    if (picture_recognised(file)) {
        return refuse(job, path, "this is a picture");
    }
    if (!decode_text(job, path, file, &source.text)) {
        return false;
    }
    const char first = *level_past_comments((const char *)source.text.data);
    if (first == '\0') {
        return refuse(job, path, "the file is empty");
    }
    if (first == '{' && (source.json = json_parse(job, path, source.text)) == NULL) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(importers); i++) {
        if (importers[i]->recognises(&source)) {
            const size_t errors = job->error_count;
            job_note(job, IN_FILE(path), "read as %s's", importers[i]->editor);
            size_t added = levels->count;
            importers[i]->run(job, &source, levels);
            for (; added < levels->count; added++) {
                levels->items[added].editor = importers[i]->editor;
            }
            return job->error_count == errors;
        }
    }
    if (level_file_kind(path, file) == LEVEL_FILE_PART) {
        return job_error(
            job, IN_FILE(path),
            "this is one of the editor's own files, and holds no level; name a map or a world");
    }
    return refuse(job, path, "this is not a level of any editor that Kiln knows");
}
