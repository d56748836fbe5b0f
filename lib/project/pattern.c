#include "project/pattern.h"

#include <string.h>

#include "base/text.h"

/* Every place in the pattern that the name so far can have reached, so no pattern takes long. */
typedef struct places {
    bool reached[PATTERN_MOST_BYTES + 1];
} places_t;

static size_t stars_at(const char *pattern) {
    return strspn(pattern, "*");
}

/* Stars may match nothing, and so may whole parts of them with their slash. */
static void pass_stars(const char *pattern, size_t length, bool starts_part, places_t *places) {
    for (size_t i = 0; i < length; i++) {
        const size_t stars = places->reached[i] ? stars_at(pattern + i) : 0;
        places->reached[i + stars] |= stars != 0;
        if (stars > 1 && starts_part && pattern[i + stars] == '/') {
            places->reached[i + stars + 1] = true;
        }
    }
}

static void step(const char *pattern, size_t length, char next, places_t *places) {
    for (size_t i = length + 1; i-- > 0;) {
        if (!places->reached[i]) {
            continue;
        }
        const size_t stars = i < length ? stars_at(pattern + i) : 0;
        places->reached[i] = stars > 1 || (stars == 1 && next != '/');
        if (i < length && stars == 0 &&
            (pattern[i] == next || (pattern[i] == '?' && next != '/'))) {
            places->reached[i + 1] = true;
        }
    }
}

bool pattern_matches(const char *pattern, const char *name) {
    const char *slash = strchr(pattern, '/');
    const bool is_anchored = slash != NULL && slash[1] != '\0';
    while (*pattern == '/' || text_starts_with(pattern, "./") || text_starts_with(pattern, "../")) {
        pattern = strchr(pattern, '/') + 1;
    }
    size_t length = strlen(pattern);
    length -= length != 0 && pattern[length - 1] == '/';
    if (length >= PATTERN_MOST_BYTES) {
        return false;
    }
    places_t places;
    memset(places.reached, 0, length + 2);
    for (const char *at = name;; at++) {
        const bool starts_part = at == name || at[-1] == '/';
        places.reached[0] |= at == name || (starts_part && !is_anchored);
        pass_stars(pattern, length, starts_part, &places);
        if (*at == '\0' || (*at == '/' && places.reached[length])) {
            return places.reached[length];
        }
        step(pattern, length, *at, &places);
    }
}
