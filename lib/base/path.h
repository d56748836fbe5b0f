/* Paths as text: nothing here looks at the disk. Results are in the arena, or part of the argument.
 * On Windows a backslash is a separator too, and a path may begin with a drive.
 */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* "a/b.ci4.png" gives, in turn: "a", "b.ci4.png", "b.ci4" and ".png". With no folder, ".". */
const char *path_folder(arena_t *arena, const char *path);
const char *path_name(const char *path);
const char *path_stem(arena_t *arena, const char *path);
const char *path_extension(const char *path);

/* `extension` includes its dot. Letter case does not count. */
bool path_has_extension(const char *path, const char *extension);
const char *path_with_extension(arena_t *arena, const char *path, const char *extension);

/* "a/b.ci4.png" gives "a/b". */
const char *path_without_extensions(arena_t *arena, const char *path);

/* Whether `tail` is the last parts of `name`, or all of it. */
bool path_has_tail(const char *name, const char *tail);

/* Whether it ends in a separator, as in `-o DIR/`. */
bool path_names_folder(const char *path);

bool path_is_absolute(const char *path);

/* 2 on Windows if it begins with a drive, as "C:/art" does; otherwise 0. */
size_t path_drive_length(const char *path);

/* `path` as seen from `folder`; an absolute one stays as it is. */
const char *path_join(arena_t *arena, const char *folder, const char *path);

/* What follows `folder` in `path`, or NULL if it is not under it. Both are real paths. */
const char *path_within(const char *folder, const char *path);

/* The way from one folder to another, both real paths: "../art", or "" if they are the same. */
const char *path_between(arena_t *arena, const char *from, const char *to);

/* Without empty parts, "." parts or a final slash; "." if nothing is left. It names the same file.
 */
const char *path_tidy(arena_t *arena, const char *path);

/* The same, with each ".." taking away the part before it, as editors read the paths in their
 * files. After a symbolic link that is another file than the system would find. */
const char *path_normalise(arena_t *arena, const char *path);

/* For paths found inside a file, which an editor on Windows writes with backslashes. */
const char *path_with_slashes(arena_t *arena, const char *path);

/* One of this system's paths, with '/' for each separator. */
const char *path_for_any_system(arena_t *arena, const char *path);

#endif
