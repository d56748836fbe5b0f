/* The files that C source includes. The compiler's -I is not known, so a header is looked for
 * beside the file that includes it, and then among those that --entities names.
 */
#include <string.h>

#include "base/path.h"
#include "level/schema/build.h"

#define NOT_FOUND SIZE_MAX

typedef struct finder {
    job_t *job;
    c_file_list_t *files;
    map_t indices; /* by real path */
    map_t tails;   /* "a/b.h" and "b.h" for the named file "src/a/b.h" */
    map_t shared_tails;
} finder_t;

static void index_named_file(finder_t *finder, size_t index) {
    arena_t *arena = &finder->job->arena;
    const char *path = finder->files->items[index].path;
    map_add(arena, &finder->indices, os_real_path(arena, path), index);
    const char *tail = path_with_slashes(arena, os_real_path(arena, path));
    for (tail = strchr(tail, '/'); tail != NULL; tail = strchr(tail, '/')) {
        if (map_add(arena, &finder->tails, ++tail, index) != index) {
            map_add(arena, &finder->shared_tails, tail, 0);
        }
    }
}

/* "" for one that a macro names. */
static const char *included_name(arena_t *arena, const c_token_t *at) {
    if (at->kind == C_STRING) {
        return at->text;
    }
    buffer_t name = {.arena = arena};
    const bool is_bracketed = c_is(at, "<");
    for (at += is_bracketed; is_bracketed && at->kind != C_END && !c_is(at, ">"); at++) {
        buffer_add_text(&name, at->text);
    }
    return buffer_text(&name);
}

/* Of C, C++, POSIX and the SDKs: none of them sets a game's own defaults. */
static bool is_systems(arena_t *arena, const char *name) {
    static const char headers[] =
        " assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal "
        "stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath "
        "threads time uchar wchar wctype alloca dirent fcntl malloc pthread strings unistd windows "
        "libdragon gccore ogcsys fat asndlib SDL zlib ";
    static const char *const folders[] = {"sys/", "GL/", "t3d/", "ogc/", "wiiuse/", "SDL2/"};
    bool is_it = *path_extension(name) == '\0' ||
                 strstr(headers, text_format(arena, " %s ", path_stem(arena, name))) != NULL;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        is_it = is_it || text_starts_with(name, folders[i]);
    }
    return is_it;
}

static bool find_on_disk(finder_t *finder, const char *path, place_t named_at, size_t *index) {
    job_t *job = finder->job;
    const char *real = os_real_path(&job->arena, path);
    if (map_find(&finder->indices, real, index)) {
        return true;
    }
    const bool is_ours = schema_is_our_header(&job->arena, path);
    *index =
        map_add(&job->arena, &finder->indices, real, is_ours ? NOT_FOUND : finder->files->count);
    if (is_ours) {
        return true;
    }
    c_file_t *file = LIST_PUSH(&job->arena, finder->files);
    bytes_t contents = {0};
    return job_read(job, path, named_at, SCHEMA_MOST_SOURCE_BYTES, &contents) &&
           c_tokenize(job, path, contents, file);
}

static bool follow(finder_t *finder, const char *from, c_directive_t *directive) {
    arena_t *arena = &finder->job->arena;
    const c_token_t *token = directive->name + 1;
    const char *name = included_name(arena, token);
    const char *beside = path_tidy(arena, path_join(arena, path_folder(arena, from), name));
    size_t index = NOT_FOUND;
    if (token->kind == C_STRING && os_file_info(beside).kind == OS_FILE) {
        if (!find_on_disk(finder, beside, (place_t){from, token->line, token->column, NULL},
                          &index)) {
            return false;
        }
    } else if (map_find(&finder->shared_tails, name, &index) ||
               !map_find(&finder->tails, name, &index)) {
        index = NOT_FOUND;
        /* It is not awaited: a header that the build itself writes would start a second one. */
        if (!text_starts_with(name, "kiln") && !(c_is(token, "<") && is_systems(arena, name))) {
            directive->unread = *name != '\0' ? name : token->text;
        }
    }
    directive->included = index != NOT_FOUND ? index + 1 : 0;
    return true;
}

bool c_follow_includes(job_t *job, c_file_list_t *files) {
    finder_t finder = {.job = job, .files = files};
    for (size_t i = 0; i < files->count; i++) {
        index_named_file(&finder, i);
    }
    for (size_t i = 0; i < files->count; i++) {
        const c_file_t file = files->items[i]; /* the list grows meanwhile */
        for (size_t j = 0; j < file.directives.count; j++) {
            c_directive_t *directive = &file.directives.items[j];
            if (c_is(directive->name, "include") && !follow(&finder, file.path, directive)) {
                return false;
            }
        }
    }
    return true;
}
