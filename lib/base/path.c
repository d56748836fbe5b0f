#include "base/path.h"

#include <string.h>

#include "base/text.h"

static bool is_separator(char letter) {
#ifdef _WIN32
    return letter == '/' || letter == '\\';
#else
    return letter == '/';
#endif
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *path_folder(arena_t *arena, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    return length == 0 ? "." : arena_copy(arena, path, length > 1 ? length - 1 : length);
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL && dot != name ? dot : name + strlen(name);
}

const char *path_stem(arena_t *arena, const char *path) {
    const char *name = path_name(path);
    return arena_copy(arena, name, (size_t)(path_extension(path) - name));
}

bool path_has_extension(const char *path, const char *extension) {
    return text_equal_any_case(path_extension(path), extension);
}

const char *path_with_extension(arena_t *arena, const char *path, const char *extension) {
    return text_format(arena, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

bool path_names_folder(const char *path) {
    return *path != '\0' && *path_name(path) == '\0';
}

bool path_is_absolute(const char *path) {
    const bool has_drive = path[0] != '\0' && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    return is_separator(path[0]) || has_drive;
}

const char *path_join(arena_t *arena, const char *folder, const char *path) {
    /* A file that is named "-" keeps its "./", or it would stand for standard input or output. */
    const bool is_here = text_equal(folder, ".") && !text_equal(path, "-");
    if (path_is_absolute(path) || *folder == '\0' || is_here) {
        return path;
    }
    return text_format(arena, "%s%s%s", folder, path_names_folder(folder) ? "" : "/", path);
}

const char *path_within(const char *folder, const char *path) {
    if (!text_starts_with(path, folder)) {
        return NULL;
    }
    const char *rest = path + strlen(folder);
    if (path_names_folder(folder)) {
        return rest;
    }
    return is_separator(*rest) ? rest + 1 : NULL;
}

const char *path_with_slashes(arena_t *arena, const char *path) {
    char *copy = arena_copy(arena, path, strlen(path));
    for (char *at = strchr(copy, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    return copy;
}
