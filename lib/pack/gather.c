#include "pack/gather.h"

#include <stdlib.h>
#include <string.h>

#include "base/kiln_file.h"
#include "base/own_file.h"
#include "base/path.h"
#include "pack/embed.h"

/* Far past any real tree, and where a link that leads to its own folder ends. */
#define DEEPEST_FOLDER 32

static bool is_dots(const char *part, size_t length, size_t dots) {
    return length == dots && strspn(part, ".") >= dots;
}

bool pack_name_is_valid(const char *name) {
    if (path_is_absolute(name) || strchr(name, '\\') != NULL) {
        return false;
    }
    for (const char *part = name;; part++) {
        const size_t length = strcspn(part, "/");
        if (length == 0 || is_dots(part, length, 1) || is_dots(part, length, 2)) {
            return false;
        }
        part += length;
        if (*part == '\0') {
            return true;
        }
    }
}

/* NULL if there is no slash. */
static const char *after_slash(const char *path) {
    const char *slash = strchr(path, '/');
    return slash != NULL ? slash + 1 : NULL;
}

static bool leads_up(const char *path) {
    while (path != NULL && !is_dots(path, strcspn(path, "/"), 2)) {
        path = after_slash(path);
    }
    return path != NULL;
}

/* Links are resolved only as far as it takes to get under the root, so that those below it are
 * packed under their own names. */
static const char *name_under_root(job_t *job, const char *path, const char *root) {
    arena_t *arena = &job->arena;
    const char *real_root = os_real_path(arena, root);
    if (text_equal(os_real_path(arena, path), real_root)) {
        return "";
    }
    const char *tidy = path_tidy(arena, path);
    for (const char *rest = tidy; rest != NULL; rest = after_slash(rest)) {
        const char *folder = rest != tidy ? arena_copy(arena, tidy, (size_t)(rest - tidy)) : ".";
        const char *name =
            path_within(real_root, path_join(arena, os_real_path(arena, folder), rest));
        if (name != NULL && !leads_up(name)) {
            return name;
        }
    }
    job_error(job, IN_FILE(path), "it is not under the root, '%s'", root);
    return NULL;
}

static const char *name_as_given(arena_t *arena, const char *path) {
    const char *tidy = path_tidy(arena, path);
    if (pack_name_is_valid(tidy)) {
        return tidy;
    }
    return text_equal(tidy, ".") || text_equal(path_name(tidy), "..") ? "" : path_name(tidy);
}

/* The files that this command writes; any may be missing. */
typedef struct own_outputs {
    os_file_info_t pack, header, depfile;
} own_outputs_t;

/* It must look like one too: an asset that -o names by mistake stays an input, and so is kept. */
static bool is_earlier_output(arena_t *arena, const own_outputs_t *own, const char *path) {
    const os_file_info_t info = os_file_info(path);
    const bool is_depfile = os_same_file(info, own->depfile);
    if (!is_depfile && !os_same_file(info, own->pack) && !os_same_file(info, own->header)) {
        return false;
    }
    const arena_mark_t mark = arena_mark(arena);
    bytes_t file;
    bool is_earlier = os_read_file(arena, path, SIZE_MAX / 2, &file) == OS_OK;
    if (is_earlier && is_depfile) {
        const char *text = (const char *)file.data;
        const char *line_end = strchr(text, '\n');
        is_earlier =
            line_end != NULL && line_end - text > 3 && text_starts_with(line_end - 3, ": \\");
    } else if (is_earlier) {
        is_earlier = own_file_is_pack_code(file) ||
                     (kiln_file_has_magic(file) && file.size >= sizeof(kiln_header) &&
                      file.data[offsetof(kiln_header, kind)] == KILN_KIND_PACK);
    }
    arena_release(arena, mark);
    return is_earlier;
}

bool pack_list_folder(job_t *job, const char *path, uint32_t depth, text_list_t *children) {
    *children = (text_list_t){0};
    if (depth == DEEPEST_FOLDER) {
        return job_error(job, IN_FILE(path),
                         "folders nest over %d deep here; does a link lead to its own folder?",
                         DEEPEST_FOLDER);
    }
    job_depend(job, path);
    const os_error_t error = os_list_folder(&job->arena, path, children);
    return error == OS_OK ||
           job_error(job, IN_FILE(path), "cannot list it: %s", os_error_text(error));
}

static bool add_path(job_t *job, const own_outputs_t *own, const char *path, const char *name,
                     uint32_t depth, pack_file_list_t *files) {
    arena_t *arena = &job->arena;
    const os_file_kind_t kind = os_file_info(path).kind;
    if (kind != OS_FOLDER) {
        if (kind == OS_STREAM && depth > 0) {
            return job_error(job, IN_FILE(path), "it is not an ordinary file; move it away");
        }
        *LIST_PUSH(arena, files) = (pack_file_t){.name = name, .path = path};
        return true;
    }
    text_list_t children;
    if (!pack_list_folder(job, path, depth, &children)) {
        return false;
    }
    for (size_t i = 0; i < children.count; i++) {
        const char *child = children.items[i];
        const char *child_path = path_join(arena, path, child);
        if (*child == '.') {
            job_note(job, IN_FILE(child_path), "left out, as it is hidden; name it to pack it");
        } else if (is_earlier_output(arena, own, child_path)) {
            job_note(job, IN_FILE(child_path), "left out, as it is this command's own output");
        } else if (!add_path(job, own, child_path, path_join(arena, name, child), depth + 1,
                             files)) {
            return false;
        }
    }
    return true;
}

static int compare_files(const void *a, const void *b) {
    const pack_file_t *first = a;
    const pack_file_t *second = b;
    const int order = strcmp(first->name, second->name);
    return order != 0 ? order : strcmp(first->path, second->path);
}

/* The same file named twice, as a Makefile may well do, is packed once. */
static bool sort_and_check_names(job_t *job, pack_file_list_t *files) {
    if (files->count != 0) {
        qsort(files->items, files->count, sizeof *files->items, compare_files);
    }
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++) {
        const pack_file_t *file = &files->items[i];
        const pack_file_t *before = kept != 0 ? &files->items[kept - 1] : NULL;
        if (!pack_name_is_valid(file->name)) {
            job_error(job, IN_FILE(file->path),
                      "'%s' cannot be a name in a pack, which is a relative path with no "
                      "backslash; rename the file",
                      file->name);
        } else if (before == NULL || !text_equal(before->name, file->name)) {
            files->items[kept++] = *file;
        } else if (!text_equal(os_real_path(&job->arena, before->path),
                               os_real_path(&job->arena, file->path))) {
            job_error(job, IN_FILE(file->path),
                      "it and '%s' would both be named '%s'; give --root DIR to keep their folders",
                      before->path, file->name);
        }
    }
    files->count = kept;
    return job_ok(job);
}

bool pack_check_total_size(job_t *job, const pack_file_list_t *files) {
    uint64_t total = 0;
    for (size_t i = 0; i < files->count; i++) {
        total += os_file_info(files->items[i].path).size;
        if (total > KILN_FILE_MOST_BYTES) {
            return job_error(job, IN_FILE(files->items[i].path),
                             "with it the files pass the limit of %zu MiB a pack; make several",
                             KILN_FILE_MOST_BYTES >> 20);
        }
    }
    return true;
}

bool pack_gather(job_t *job, const text_list_t *paths, const pack_options_t *options,
                 const char *output, pack_file_list_t *files) {
    const char *root = options->root;
    own_outputs_t own = {.pack = os_file_info(output)};
    if (embed_is_source(output)) {
        own.header = os_file_info(path_with_extension(&job->arena, output, ".h"));
    }
    if (options->depfile != NULL) {
        own.depfile = os_file_info(options->depfile);
    }
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const char *name =
            root != NULL ? name_under_root(job, path, root) : name_as_given(&job->arena, path);
        if (name != NULL) {
            add_path(job, &own, path, name, 0, files);
        }
    }
    if (!sort_and_check_names(job, files) || !pack_check_total_size(job, files)) {
        return false;
    }
    for (size_t i = 0; i < files->count; i++) {
        pack_file_t *file = &files->items[i];
        job_read(job, file->path, NOWHERE, KILN_FILE_MOST_BYTES, &file->contents);
    }
    return job_ok(job);
}
