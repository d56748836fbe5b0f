#include "base/path.h"

#include <string.h>

#include "base/text.h"

#ifdef _WIN32
#define ON_WINDOWS true
#else
#define ON_WINDOWS false
#endif

static bool is_separator(char letter) {
    return letter == '/' || (ON_WINDOWS && letter == '\\');
}

size_t path_drive_length(const char *path) {
    const bool has_letter =
        (path[0] >= 'A' && path[0] <= 'Z') || (path[0] >= 'a' && path[0] <= 'z');
    return has_letter && path[1] == ':' && ON_WINDOWS ? 2 : 0;
}

/* The length of "/", "//" (a Windows share), "C:/" or "C:". */
static size_t root_length(const char *path) {
    if (!path_is_absolute(path)) {
        return path_drive_length(path);
    }
    return !is_separator(path[0]) ? 3U : 1U + is_separator(path[1]);
}

const char *path_name(const char *path) {
    const char *start = path + path_drive_length(path);
    const char *name = path + strlen(path);
    while (name > start && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

const char *path_folder(arena_t *arena, const char *path) {
    const size_t length = (size_t)(path_name(path) - path);
    const size_t root = ON_WINDOWS ? root_length(path) : 1;
    return length == 0 ? "." : arena_copy(arena, path, length > root ? length - 1 : length);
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

const char *path_between(arena_t *arena, const char *from, const char *to) {
    buffer_t way = {.arena = arena};
    while (!text_equal(from, to) && path_within(from, to) == NULL) {
        const char *above = path_folder(arena, from);
        if (text_equal(above, from)) {
            return to; /* on another drive */
        }
        buffer_add_text(&way, "../");
        from = above;
    }
    buffer_add_text(&way, text_equal(from, to) ? "" : path_within(from, to));
    return way.size != 0 ? path_tidy(arena, buffer_text(&way)) : "";
}

const char *path_with_slashes(arena_t *arena, const char *path) {
    char *copy = arena_copy(arena, path, strlen(path));
    for (char *at = strchr(copy, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    return copy;
}

const char *path_for_any_system(arena_t *arena, const char *path) {
    return ON_WINDOWS ? path_with_slashes(arena, path) : path;
}

static const char *clean_path(arena_t *arena, const char *from, bool folds_parents) {
    from = path_for_any_system(arena, from);
    char *clean = arena_alloc(arena, strlen(from) + 2, 1);
    const size_t root = root_length(from);
    memcpy(clean, from, root);
    size_t size = root;
    size_t fixed = root; /* ".." can remove nothing before this */
    for (from += root; *from != '\0'; from += is_separator(*from)) {
        size_t length = 0;
        while (from[length] != '\0' && !is_separator(from[length])) {
            length++;
        }
        const bool is_parent = length == 2 && text_starts_with(from, "..");
        if (is_parent && folds_parents && size > fixed) {
            do {
                size--;
            } while (size > fixed && clean[size - 1] != '/');
        } else if (length > 1 || (length == 1 && *from != '.')) {
            memcpy(clean + size, from, length);
            size += length;
            clean[size++] = '/';
            fixed = is_parent ? size : fixed;
        }
        from += length;
    }
    clean[size > root ? size - 1 : size] = '\0';
    return size != 0 ? clean : ".";
}

const char *path_tidy(arena_t *arena, const char *path) {
    return clean_path(arena, path, false);
}

const char *path_normalise(arena_t *arena, const char *path) {
    return clean_path(arena, path, true);
}

const char *path_without_extensions(arena_t *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = *name != '\0' ? strchr(name + 1, '.') : NULL;
    return dot != NULL ? arena_copy(arena, path, (size_t)(dot - path)) : path;
}

bool path_has_tail(const char *name, const char *tail) {
    const size_t length = strlen(name);
    const size_t start = length - strlen(tail);
    return start <= length && text_equal(name + start, tail) &&
           (start == 0 || name[start - 1] == '/');
}
