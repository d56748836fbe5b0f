#include "syntax/json_scan.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/os/memory.h"

enum {
    MOST_PLAIN_DIGITS = 15, /* exact in a double */
    MOST_KEYS_COMPARED_IN_PAIRS = 32,
    LEAST_NODES_AT_ONCE = 32,
    MOST_NODES_AT_ONCE = 4096,
    LARGE_FILE_VALUES = 16384, /* from here on, faults for small pages cost more than the scan */
    LARGE_FILE_NODES_AT_ONCE = 1 << 17,
    POOL_BYTES = 4096
};

static bool scan_container(json_scan_t *scan, json_t *container, uint32_t depth);

place_t json_scan_place(const json_scan_t *scan) {
    return (place_t){scan->path, scan->line, (uint32_t)(scan->at - scan->line_start) + 1, NULL};
}

bool json_scan_fail(const json_scan_t *scan, const char *cause) {
    return job_error(scan->job, json_scan_place(scan), "%s", cause);
}

bool json_scan_expected(const json_scan_t *scan, const char *what) {
    const char *found = (const char *)scan->at;
    if (*found == '\0') {
        return job_error(scan->job, json_scan_place(scan),
                         "expected %s, but the file ends; it may be cut short or half saved", what);
    }
    if (text_starts_with(found, "<<<<<<<")) {
        return json_scan_fail(scan, "this is the mark of a merge conflict; resolve it");
    }
    const size_t length = text_utf8_length(found);
    return job_error(scan->job, json_scan_place(scan), "expected %s, but found '%.*s'", what,
                     length != 0 ? (int)length : 1, found);
}

/* A comment that never ends is left for the caller to stumble on. */
static void skip_space_and_comments(json_scan_t *scan) {
    for (;;) {
        const char *at = (const char *)scan->at;
        const char *end = NULL;
        if (*at == ' ' || *at == '\t') {
            scan->at++;
        } else if (*at == '\n' || *at == '\r') {
            json_scan_step(scan);
        } else if (at[0] == '/' && at[1] == '/') {
            scan->at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*' && (end = strstr(at + 2, "*/")) != NULL) {
            while (scan->at != (const uint8_t *)end + 2) {
                json_scan_step(scan);
            }
        } else {
            return;
        }
    }
}

static inline void skip_space(json_scan_t *scan) {
    if (*scan->at <= ' ' || *scan->at == '/') {
        skip_space_and_comments(scan);
    }
}

char *json_scan_room(json_scan_t *scan, size_t length) {
    if (length >= POOL_BYTES / 4) {
        return arena_alloc(&scan->job->arena, length + 1, 1);
    }
    if (length >= scan->pool_left) {
        scan->pool = arena_alloc(&scan->job->arena, POOL_BYTES, 1);
        scan->pool_left = POOL_BYTES;
    }
    char *room = scan->pool;
    scan->pool += length + 1;
    scan->pool_left -= length + 1;
    return room;
}

static bool is_quote(const json_scan_t *scan) {
    return *scan->at == '"' || (scan->is_script && (*scan->at == '\'' || *scan->at == '`'));
}

/* Keys and many texts come again and again, and one copy then serves. */
static inline const char *keep_text(json_scan_t *scan, const uint8_t *text, size_t length) {
    const size_t hash = length != 0 ? length * 31 + text[0] * 7U + text[length - 1] : 0;
    json_recent_t *recent = &scan->recent[hash % JSON_RECENT_TEXTS];
    bool is_same = recent->length == length && recent->text != NULL;
    for (size_t i = 0; is_same && i < length; i++) {
        is_same = (uint8_t)recent->text[i] == text[i];
    }
    if (!is_same) {
        *recent = (json_recent_t){memcpy(json_scan_room(scan, length), text, length), length};
    }
    return recent->text;
}

static inline bool scan_string(json_scan_t *scan, const char **text) {
    const uint8_t *start = scan->at + 1;
    const uint8_t *end = start;
    while (json_is_ordinary(*end)) {
        end++;
    }
    if (*end != *scan->at) {
        return json_scan_string(scan, text);
    }
    scan->at = end + 1;
    const size_t length = (size_t)(end - start);
    *text = scan->only_checks ? "" : keep_text(scan, start, length);
    return true;
}

/* Both sides of the division are exact, so it rounds once, as strtod() does. */
static inline bool scan_plain_number(json_scan_t *scan, double *number) {
    const bool is_negative = *scan->at == '-';
    const uint8_t *start = scan->at + is_negative;
    const uint8_t *at = start;
    int64_t digits = 0;
    int64_t scale = 1;
    for (; json_is_digit(*at) && at - start < MOST_PLAIN_DIGITS; at++) {
        digits = digits * 10 + (*at - '0');
    }
    if (at == start) {
        return false;
    }
    if (*at == '.') {
        for (at++; json_is_digit(*at) && at - start <= MOST_PLAIN_DIGITS; at++) {
            digits = digits * 10 + (*at - '0');
            scale *= 10;
        }
    }
    if (json_is_digit(*at) || *at == 'x' || (*at | 0x20) == 'e') {
        return false;
    }
    scan->at = at;
    const double size = scale != 1 ? (double)digits / (double)scale : (double)digits;
    *number = is_negative ? -size : size;
    return true;
}

static bool scan_decoded_number(json_scan_t *scan, json_t *node) {
    return json_scan_number(scan, &node->as.number) &&
           (scan->only_checks || !isinf(node->as.number) ||
            json_error(scan->job, node, "this number is too large; the limit is about 1.8e308"));
}

static bool scan_word(json_scan_t *scan, json_t *node) {
    static const struct {
        const char *word;
        json_kind_t kind;
        bool truth;
    } words[] = {
        {"true", JSON_BOOL, true}, {"false", JSON_BOOL, false}, {"null", JSON_NULL, false},
        {"!0", JSON_BOOL, true},   {"!1", JSON_BOOL, false},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (*scan->at == (uint8_t)words[i].word[0] &&
            text_starts_with((const char *)scan->at, words[i].word) &&
            (scan->is_script || *scan->at != '!')) {
            scan->at += strlen(words[i].word);
            node->kind = words[i].kind;
            node->as.truth = words[i].truth;
            return true;
        }
    }
    return json_scan_expected(scan, "a value");
}

static inline bool scan_value(json_scan_t *scan, json_t *node, uint32_t depth) {
    const uint8_t first = *scan->at;
    if (json_is_digit(first) || first == '-' || first == '.') {
        node->kind = JSON_NUMBER;
        return scan_plain_number(scan, &node->as.number) || scan_decoded_number(scan, node);
    }
    if (first == '{' || first == '[') {
        return scan_container(scan, node, depth);
    }
    if (is_quote(scan)) {
        node->kind = JSON_STRING;
        return scan_string(scan, &node->as.text);
    }
    return scan_word(scan, node);
}

static void take_nodes(json_scan_t *scan) {
    const size_t wanted = scan->value_count + LEAST_NODES_AT_ONCE;
    const bool is_large = scan->value_count >= LARGE_FILE_VALUES;
    const size_t usual = wanted < MOST_NODES_AT_ONCE ? wanted : MOST_NODES_AT_ONCE;
    const size_t count = is_large ? LARGE_FILE_NODES_AT_ONCE : usual;
    scan->nodes = ARENA_NEW(&scan->job->arena, json_t, count);
    (is_large ? os_expect_filling : os_expect_writes)(scan->nodes, count * sizeof(json_t));
    scan->nodes_end = scan->nodes + count;
}

static inline json_t *new_node(json_scan_t *scan, json_t *parent) {
    scan->value_count++;
    if (scan->only_checks) {
        return &scan->spare;
    }
    if (scan->nodes == scan->nodes_end) {
        take_nodes(scan);
    }
    json_t *node = scan->nodes++;
    node->line = scan->line;
    node->column = json_scan_place(scan).column;
    json_append(parent, node);
    return node;
}

static inline bool scan_key(json_scan_t *scan, json_t *node) {
    if (!(is_quote(scan) ? scan_string(scan, &node->key) : json_scan_bare_key(scan, &node->key))) {
        return false;
    }
    skip_space(scan);
    if (*scan->at != ':') {
        return json_scan_expected(scan, "':'");
    }
    scan->at++;
    skip_space(scan);
    return true;
}

static const json_t *repeated_among_many(arena_t *arena, const json_t *object) {
    const arena_mark_t mark = arena_mark(arena);
    map_t seen = {0};
    const json_t *member = json_first(object);
    for (size_t i = 0; member != NULL && map_add(arena, &seen, member->key, i) == i; i++) {
        member = json_next(member);
    }
    arena_release(arena, mark);
    return member;
}

/* A bit for each way that a key can start spares most of the comparisons. */
static const json_t *repeated_among_few(const json_t *object) {
    uint64_t starts = 0;
    const json_t *member = object->as.last;
    for (uint32_t left = object->count; left != 0; left--) {
        member = member->next;
        const uint8_t *key = (const uint8_t *)member->key;
        const uint64_t start = (uint64_t)1 << (key[0] != 0 ? key[0] + 5U * key[1] : 0) % 64;
        if ((starts & start) != 0 && json_member(object, member->key) != member) {
            return member;
        }
        starts |= start;
    }
    return NULL;
}

static bool check_keys(job_t *job, const json_t *object) {
    const json_t *repeat = object->count <= MOST_KEYS_COMPARED_IN_PAIRS
                               ? repeated_among_few(object)
                               : repeated_among_many(&job->arena, object);
    return repeat == NULL ||
           json_error(job, repeat, "duplicate key, first given on line %" PRIu32 "; remove one",
                      json_member(object, repeat->key)->line);
}

static bool has_room(const json_scan_t *scan, size_t objects_in_array) {
    if (objects_in_array > JSON_MOST_OBJECTS) {
        return job_error(
            scan->job, json_scan_place(scan),
            "the array has more than the limit of %zu entities, tiles or other objects; split it",
            JSON_MOST_OBJECTS);
    }
    return scan->value_count < JSON_MOST_VALUES ||
           job_error(scan->job, json_scan_place(scan),
                     "the file has more than the limit of %zu values; split it", JSON_MOST_VALUES);
}

static bool scan_container(json_scan_t *scan, json_t *container, uint32_t depth) {
    if (depth == JSON_MOST_DEPTH) {
        return job_error(scan->job, json_scan_place(scan),
                         "values are nested past the limit of %u deep", JSON_MOST_DEPTH);
    }
    const bool is_object = *scan->at == '{';
    const uint8_t closing = is_object ? '}' : ']';
    container->kind = is_object ? JSON_OBJECT : JSON_ARRAY;
    scan->at++;
    size_t objects = 0;
    for (skip_space(scan); *scan->at != closing; skip_space(scan)) {
        objects += *scan->at == '{';
        if (!has_room(scan, objects)) {
            return false;
        }
        json_t *node = new_node(scan, container);
        if ((is_object && !scan_key(scan, node)) || !scan_value(scan, node, depth + 1)) {
            return false;
        }
        skip_space(scan);
        if (*scan->at == ',') {
            scan->at++;
        } else if (*scan->at != closing) {
            return json_scan_expected(scan, is_object ? "',' or '}'" : "',' or ']'");
        }
    }
    scan->at++;
    return !is_object || scan->only_checks || check_keys(scan->job, container);
}

const json_t *json_scan(json_scan_t *scan) {
    json_t *file = ARENA_NEW(&scan->job->arena, json_t, 1);
    file->key = scan->path;
    scan->strict.arena = &scan->job->arena;
    skip_space(scan);
    json_t *root = new_node(scan, file);
    if (!scan_value(scan, root, 0)) {
        return NULL;
    }
    if (scan->is_script) {
        return root;
    }
    skip_space(scan);
    if (*scan->at != '\0') {
        json_scan_fail(scan, "there is more text after the JSON has ended; remove it");
        return NULL;
    }
    return root;
}
