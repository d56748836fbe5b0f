#include <cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "syntax/decode.h"
#include "syntax/json_scan.h"

enum {
    MOST_KEYS_COMPARED_IN_PAIRS = 32,
    MOST_VALUES_IN_A_PIECE = 1024
};

/* It takes nothing from the arena, whose guard would skip cJSON_Delete(). */
typedef struct filler {
    const arena_t *arena;
    const char *at, *end; /* in the strict text */
    char *pool;           /* with room for all the keys and texts */
} filler_t;

static const char *keep_text(filler_t *filler, const char *text) {
    const size_t size = strlen(text) + 1;
    const char *copy = memcpy(filler->pool, text, size);
    filler->pool += size;
    return copy;
}

static bool was_read_by_scan(const json_t *node) {
    return node->kind == JSON_NUMBER && !isnan(node->as.number);
}

/* The two trees have one shape, but for the numbers that the scan read itself. */
static void copy_tree(filler_t *filler, json_t *node, const cJSON *parsed) {
    if (parsed->string != NULL) {
        node->key = keep_text(filler, parsed->string);
    }
    if (node->kind == JSON_STRING) {
        node->as.text = keep_text(filler, parsed->valuestring);
    } else if (node->kind == JSON_NUMBER) {
        node->as.number = parsed->valuedouble;
    } else if (node->kind == JSON_BOOL) {
        node->as.truth = cJSON_IsTrue(parsed) != 0;
    } else if (node->count != 0) {
        json_t *item = node->as.last;
        for (const cJSON *child = parsed->child; child != NULL; child = child->next) {
            do {
                item = item->next;
            } while (was_read_by_scan(item));
            copy_tree(filler, item, child);
        }
    }
}

/* Parses the next key or value, after any punctuation that leads up to it. */
static cJSON *parse_piece(filler_t *filler) {
    filler->at += *filler->at == ',' || *filler->at == ':';
    cJSON *parsed =
        cJSON_ParseWithLengthOpts(filler->at, (size_t)(filler->end - filler->at), &filler->at, 0);
    if (parsed == NULL) {
        arena_exhausted(filler->arena); /* the scan has ruled out every other cause */
    }
    return parsed;
}

/* The scan lays nodes out in the file's order. */
static size_t values_inside(const json_t *node) {
    const json_t *last = node;
    while (last->count != 0) {
        last = last->as.last;
    }
    return (size_t)(last - node);
}

/* A large container goes to cJSON an item at a time, so that its tree stays in the cache. */
static void fill(filler_t *filler, json_t *node) {
    if (values_inside(node) <= MOST_VALUES_IN_A_PIECE) {
        cJSON *parsed = parse_piece(filler);
        copy_tree(filler, node, parsed);
        cJSON_Delete(parsed);
        return;
    }
    filler->at += strcspn(filler->at, "[{") + 1;
    json_t *item = node->as.last;
    for (uint32_t left = node->count; left > 0; left--) {
        item = item->next;
        if (node->kind == JSON_OBJECT) {
            cJSON *key = parse_piece(filler);
            item->key = keep_text(filler, key->valuestring);
            cJSON_Delete(key);
        }
        if (!was_read_by_scan(item)) {
            fill(filler, item);
        }
    }
    filler->at++;
}

static const json_t *repeated_member(arena_t *arena, const json_t *object) {
    map_t seen = {0};
    size_t index = 0;
    JSON_EACH(member, object) {
        if (object->count <= MOST_KEYS_COMPARED_IN_PAIRS
                ? json_member(object, member->key) != member
                : map_add(arena, &seen, member->key, index) != index) {
            return member;
        }
        index++;
    }
    return NULL;
}

static bool loses_nothing(job_t *job, const json_t *node) {
    if (node->kind == JSON_NUMBER && isinf(node->as.number)) {
        return json_error(job, node, "this number is too large; the limit is about 1.8e308");
    }
    const json_t *repeat = node->kind == JSON_OBJECT ? repeated_member(&job->arena, node) : NULL;
    return repeat == NULL ||
           json_error(job, repeat, "duplicate key, first given on line %" PRIu32 "; remove one",
                      json_member(node, repeat->key)->line);
}

/* Scans twice from `start`, so that every limit has been checked before any memory is taken. */
static const json_t *parse(json_scan_t start, const uint8_t **end) {
    job_t *job = start.job;
    json_scan_t scan = start;
    if (!json_scan(&scan)) {
        return NULL;
    }
    *end = scan.at;
    start.nodes = ARENA_NEW(&job->arena, json_t, scan.value_count + 1);
    start.nodes[0].key = start.path;
    char *pool = arena_alloc(&job->arena, scan.text_bytes, 1);
    const arena_mark_t before_strict = arena_mark(&job->arena);
    start.strict = arena_alloc(&job->arena, scan.strict_bytes + 1, 1);
    scan = start;
    json_scan(&scan);
    fill(&(filler_t){&job->arena, scan.strict, scan.strict + scan.strict_bytes, pool},
         &scan.nodes[1]);
    arena_release(&job->arena, before_strict);
    for (size_t i = 1; i <= scan.value_count; i++) {
        if (!loses_nothing(job, &scan.nodes[i])) {
            return NULL;
        }
    }
    return &scan.nodes[1];
}

const json_t *json_parse(job_t *job, const char *path, bytes_t file) {
    bytes_t text;
    if (!decode_text(job, path, file, &text)) {
        return NULL;
    }
    const json_scan_t start = {
        .job = job, .path = path, .at = text.data, .line_start = text.data, .line = 1};
    const uint8_t *end = NULL;
    return parse(start, &end);
}

const json_t *json_parse_script(job_t *job, place_t place, const char *at, const char **end) {
    const uint8_t *next = (const uint8_t *)at;
    const json_scan_t start = {.job = job,
                               .path = place.file,
                               .is_script = true,
                               .at = next,
                               .line_start = next - (place.column - 1),
                               .line = place.line};
    const json_t *root = parse(start, &next);
    *end = (const char *)next;
    return root;
}

const json_t *json_read(job_t *job, const char *path, place_t named_at) {
    bytes_t file;
    return job_read(job, path, named_at, JSON_MOST_BYTES, &file) ? json_parse(job, path, file)
                                                                 : NULL;
}
