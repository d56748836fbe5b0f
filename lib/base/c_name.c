#include "base/c_name.h"

#include <string.h>

#include "base/escape.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

static const char keywords[] =
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register restrict return short signed sizeof static struct switch typedef "
    "union unsigned void volatile while ";

/* A macro may hide C23's keywords and the names that a program already has; an object may not. */
static const char *const also_reserved[] = {
    [C_NAME_MACRO] = "defined ",
    [C_NAME_OBJECT] = "alignas alignof asm bool constexpr false main nullptr static_assert "
                      "thread_local true typeof uint8_t ",
};

static bool is_among(const char *words, const char *name) {
    const size_t length = strlen(name);
    for (; *words != '\0'; words = strchr(words, ' ') + 1) {
        if (strncmp(words, name, length) == 0 && words[length] == ' ') {
            return true;
        }
    }
    return false;
}

static bool has_only_name_characters(const char *text) {
    return text[strspn(text, NAME_CHARACTERS)] == '\0';
}

bool c_name_is_valid(const char *name, c_name_use_t use) {
    /* Objects that start with an underscore belong to the C library. */
    const char *never_first = use == C_NAME_OBJECT ? DIGITS "_" : DIGITS;
    return *name != '\0' && strchr(never_first, *name) == NULL && has_only_name_characters(name) &&
           !is_among(keywords, name) && !is_among(also_reserved[use], name);
}

const char *c_name_from(arena_t *arena, const char *text, c_name_use_t use, const char *prefix) {
    if (!has_only_name_characters(text)) {
        buffer_t plain = {.arena = arena};
        escape_c_name(&plain, text);
        text = buffer_text(&plain);
    }
    if (c_name_is_valid(text, use)) {
        return text;
    }
    return text_format(arena, "%s%s%s", prefix, *text == '_' ? "" : "_", text);
}
