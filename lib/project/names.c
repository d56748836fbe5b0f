#include "project/names.h"

#include <string.h>

#include "base/path.h"
#include "level/schema/build.h"

#define DIGITS "0123456789"

const char *names_constant(arena_t *arena, const char *prefix, const char *name) {
    return schema_constant(arena, prefix, name);
}

static const char *longer_tail(const char *path, const char *tail) {
    for (tail -= tail != path; tail != path && tail[-1] != '/'; tail--) {
    }
    return tail;
}

void names_shorten(arena_t *arena, const char **paths, size_t count, bool as_constants) {
    const char **tails = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        tails[i] = path_name(paths[i]);
    }
    for (bool grew = true; grew;) {
        const arena_mark_t mark = arena_mark(arena);
        bool *clashes = ARENA_NEW(arena, bool, count);
        map_t firsts = {0};
        for (size_t i = 0; i < count; i++) {
            const char *key = as_constants ? names_constant(arena, "X_", tails[i]) : tails[i];
            const size_t first = map_add(arena, &firsts, key, i);
            if (first != i) {
                clashes[first] = clashes[i] = true;
            }
        }
        grew = false;
        for (size_t i = 0; i < count; i++) {
            if (clashes[i] && tails[i] != paths[i]) {
                tails[i] = longer_tail(paths[i], tails[i]);
                grew = true;
            }
        }
        arena_release(arena, mark);
    }
    for (size_t i = 0; i < count; i++) {
        paths[i] = tails[i];
    }
}

const char *names_unique(arena_t *arena, map_t *taken, const char *name, const char *joint) {
    const char *candidate = name;
    size_t index = 0;
    /* A number that is past the count is free, so many equal names do not search from 2 each. */
    for (size_t number = 2; map_find(taken, candidate, &index);
         number = number < 64 ? number + 1 : number + taken->count) {
        candidate = text_format(arena, "%s%s%zu", name, joint, number);
    }
    map_add(arena, taken, candidate, 0);
    return candidate;
}

int names_compare(const char *a, const char *b) {
    const int by_bytes = strcmp(a, b);
    while (*a != '\0' && *b != '\0') {
        size_t first = 1, second = 1;
        if (strchr(DIGITS, *a) != NULL && strchr(DIGITS, *b) != NULL) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            first = strspn(a, DIGITS);
            second = strspn(b, DIGITS);
        }
        if (first != second) {
            return first < second ? -1 : 1;
        }
        const int order = memcmp(a, b, first);
        if (order != 0) {
            return order;
        }
        a += first;
        b += second;
    }
    return *a != *b ? (*a == '\0' ? -1 : 1) : by_bytes;
}
