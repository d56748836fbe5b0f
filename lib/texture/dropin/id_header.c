#include "texture/dropin/id_header.h"

#include <string.h>

#include "base/escape.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DIGITS

/* As macros, these would break the code that includes the header. */
static const char keywords[] =
    " auto break case char const continue default defined do double else enum extern float for goto"
    " if inline int long register restrict return short signed sizeof static struct switch typedef"
    " union unsigned void volatile while ";

static const char *macro_name(arena_t *arena, const char *id) {
    if (id[strspn(id, NAME_CHARACTERS)] != '\0') {
        buffer_t plain = {.arena = arena};
        escape_c_name(&plain, id);
        id = buffer_text(&plain);
    }
    const bool needs_prefix = *id == '\0' || strchr(DIGITS, *id) != NULL ||
                              strstr(keywords, text_format(arena, " %s ", id)) != NULL;
    return needs_prefix ? text_format(arena, "tex_%s", id) : id;
}

bool id_header_write(job_t *job, const scf_entries_t *entries, bytes_t *header) {
    buffer_t text = {.arena = &job->arena};
    map_t indices = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const scf_entry_t *entry = &entries->items[i];
        if (entry->id == NULL) {
            continue;
        }
        const char *name = macro_name(&job->arena, entry->id);
        const size_t first = map_add(&job->arena, &indices, name, i);
        if (first != i) {
            return job_error(
                job, entry->place,
                "the id '%s' gives the macro %s, as does the id on line %u; rename one", entry->id,
                name, entries->items[first].place.line);
        }
        /* Only a script's id was chosen to be a name; any other is a file's. */
        if (!text_equal(name, entry->id) && entry->place.file != NULL) {
            job_warning(job, WARNING_RENAMED_ID, entry->place,
                        "the id '%s' cannot name a macro in C, so the header calls it %s",
                        entry->id, name);
        }
        buffer_format(&text, "#define %s %zu\n", name, i);
    }
    *header = (bytes_t){(const uint8_t *)buffer_text(&text), text.size};
    return true;
}
