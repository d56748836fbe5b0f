#include "texture/dropin/scf.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "syntax/decode.h"

#define SPACES " \t\r\n\f\v"

typedef struct scanner {
    job_t *job;
    const char *at;
    place_t place; /* of `at` */
} scanner_t;

static void advance(scanner_t *scanner, size_t count) {
    for (const char *end = scanner->at + count; scanner->at < end; scanner->at++) {
        const char *at = scanner->at;
        const bool ends_line = at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
        scanner->place.line += ends_line;
        scanner->place.column = ends_line ? 1 : scanner->place.column + 1;
    }
}

static void skip(scanner_t *scanner, const char *characters) {
    advance(scanner, strspn(scanner->at, characters));
}

static bool take(scanner_t *scanner, const char *text) {
    const bool is_there = text_starts_with(scanner->at, text);
    advance(scanner, is_there ? strlen(text) : 0);
    return is_there;
}

static bool ends_word(const char *at) {
    return *at == '\0' || strchr(SPACES "<>", *at) != NULL || text_starts_with(at, "/>");
}

static const char *read_key(scanner_t *scanner) {
    const char *start = scanner->at;
    while (!ends_word(scanner->at) && *scanner->at != '=') {
        advance(scanner, 1);
    }
    return arena_copy(&scanner->job->arena, start, (size_t)(scanner->at - start));
}

/* NULL after an error. */
static const char *read_value(scanner_t *scanner) {
    const char *start = scanner->at;
    while (!ends_word(scanner->at)) {
        const bool opens = *scanner->at == '"';
        const size_t quoted = opens ? 1 + strcspn(scanner->at + 1, "\"\r\n") : 0;
        if (opens && scanner->at[quoted] != '"') {
            job_error(scanner->job, scanner->place, "this quote is not closed on its line");
            return NULL;
        }
        advance(scanner, quoted + 1);
    }
    char *value = arena_alloc(&scanner->job->arena, (size_t)(scanner->at - start) + 1, 1);
    for (size_t length = 0; start < scanner->at; start++) {
        if (*start != '"') {
            value[length++] = *start;
        }
    }
    return value;
}

static bool read_pair(scanner_t *scanner, scf_entry_t *entry) {
    const place_t place = scanner->place;
    const char *key = read_key(scanner);
    skip(scanner, SPACES);
    const char *value = "";
    if (take(scanner, "=")) {
        skip(scanner, " \t");
        value = read_value(scanner);
    }
    return value != NULL && scf_set(scanner->job, place, key, value, entry);
}

static bool read_entry(scanner_t *scanner, const char *folder, scf_entry_t *entry) {
    job_t *job = scanner->job;
    entry->place = scanner->place;
    advance(scanner, 1);
    for (skip(scanner, SPACES); !take(scanner, "/>"); skip(scanner, SPACES)) {
        if (ends_word(scanner->at)) {
            return job_error(job, entry->place,
                             "this entry does not end in '/>'; close it, or put '#' before it");
        }
        if (!read_pair(scanner, entry)) {
            return false;
        }
    }
    if (entry->path == NULL) {
        return job_error(job, entry->place,
                         "this entry names no picture; add filepath=\"NAME.png\"");
    }
    entry->path = path_join(&job->arena, folder, path_with_slashes(&job->arena, entry->path));
    return true;
}

static bool skip_comment(scanner_t *scanner) {
    size_t length = 0;
    while (scanner->at[length] != '\0' && !text_starts_with(scanner->at + length, "-->")) {
        length++;
    }
    if (scanner->at[length] == '\0') {
        return job_error(scanner->job, scanner->place, "this comment does not end in '-->'");
    }
    advance(scanner, length + strlen("-->"));
    return true;
}

/* XML's declaration, or a tag such as <textures> round the entries: gxtexconv passes over them. */
static size_t length_of_tag(const char *at) {
    const size_t length = 1 + strcspn(at + 1, at[1] == '?' ? "<>" : "<>=");
    return at[length] == '>' && at[length - 1] != '/' ? length + 1 : 0;
}

static void skip_line(scanner_t *scanner) {
    const size_t length = strcspn(scanner->at, "\r\n");
    const bool is_comment = strchr("#;/", *scanner->at) != NULL;
    if (!is_comment && memchr(scanner->at, '=', length) != NULL) {
        job_warning(scanner->job, WARNING_NO_EFFECT, scanner->place,
                    "this text is outside any entry, so it is skipped; begin it with '<' or '#'");
    }
    advance(scanner, length);
}

bool scf_decode(job_t *job, const char *path, bytes_t file, scf_entries_t *entries) {
    bytes_t text;
    if (!decode_text(job, path, file, &text)) {
        return false;
    }
    const char *folder = path_folder(&job->arena, path);
    scanner_t scanner = {job, (const char *)text.data, {.file = path, .line = 1, .column = 1}};
    *entries = (scf_entries_t){0};
    bool ok = true;
    for (skip(&scanner, SPACES); ok && *scanner.at != '\0'; skip(&scanner, SPACES)) {
        if (*scanner.at != '<') {
            skip_line(&scanner);
        } else if (text_starts_with(scanner.at, "<!--")) {
            ok = skip_comment(&scanner);
        } else if (length_of_tag(scanner.at) != 0) {
            advance(&scanner, length_of_tag(scanner.at));
        } else if (entries->count < SCF_MOST_ENTRIES) {
            ok = read_entry(&scanner, folder, LIST_PUSH(&job->arena, entries));
        } else {
            ok = job_error(job, scanner.place,
                           "the script has over %d entries, which is the limit; split it",
                           SCF_MOST_ENTRIES);
        }
    }
    return ok && (entries->count != 0 ||
                  job_error(job, IN_FILE(path),
                            "it has no entries; write one as <filepath=\"a.png\" id=\"a\" />"));
}
