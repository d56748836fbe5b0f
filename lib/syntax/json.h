/* JSON that the tools read, as a read-only tree in the job's arena. Every value knows its place.
 *
 * Parsing takes files as people save them (decode.h), with comments and trailing commas. It refuses
 * what would lose something: duplicate keys, trailing text, invalid UTF-8, \u0000, a number too
 * large for a double.
 *
 * Every call takes NULL for a value that is absent, so lookups chain without checks. A typed getter
 * gives its fallback for an absent value or null; for a value of the wrong kind it adds an error
 * and gives the fallback too. So read a whole record, and then see whether job->error_count grew:
 *
 *     width = json_integer(job, json_require(job, layer, "width"), 0, 65535, 0);
 *     name = json_text(job, json_member(layer, "name"), "");
 */
#ifndef SYNTAX_JSON_H
#define SYNTAX_JSON_H

#include "base/job.h"

#define JSON_MOST_BYTES ((size_t)128 << 20)
#define JSON_MOST_VALUES ((size_t)1 << 24)
#define JSON_MOST_OBJECTS ((size_t)1 << 19) /* in one array */
#define JSON_MOST_DEPTH 256U

typedef struct json json_t;

typedef enum json_kind {
    JSON_ABSENT, /* the kind of NULL */
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} json_kind_t;

/* Parsing. Each gives NULL after an error. `path` must outlive the tree. */

/* job_read(), and then json_parse(). */
const json_t *json_read(job_t *job, const char *path, place_t named_at);

/* `file` must have a NUL after it. */
const json_t *json_parse(job_t *job, const char *path, bytes_t file);

/* The literal that starts at `at`, in decoded JavaScript, as a minifier leaves it: with bare keys,
 * any quotes, !0, .5 and 0xFF. `place` is where that is in its file. `end` receives its end. */
const json_t *json_parse_script(job_t *job, place_t place, const char *at, const char **end);

/* Walking */

json_kind_t json_kind(const json_t *value);

/* Of an array's items or an object's members; 0 for anything else. */
size_t json_count(const json_t *container);

/* In the file's order; NULL past the last. */
const json_t *json_first(const json_t *container);
const json_t *json_next(const json_t *item);

#define JSON_EACH(item, container)                                                                 \
    for (const json_t *(item) = json_first(container); (item) != NULL; (item) = json_next(item))

/* A member's name; NULL for any other value. */
const char *json_key(const json_t *member);

/* NULL if there is none. Letter case counts. The cost grows with the members. */
const json_t *json_member(const json_t *object, const char *key);

/* The same, but a missing or null member is an error, unless `object` itself is NULL. */
const json_t *json_require(job_t *job, const json_t *object, const char *key);

/* Typed getters */

/* Takes 32, 32.0 and "32". */
int64_t json_integer(job_t *job, const json_t *value, int64_t minimum, int64_t maximum,
                     int64_t fallback);

/* Takes 1.5 and "1.5". */
double json_real(job_t *job, const json_t *value, double fallback);

/* Takes true, 1, "true" and "1", and their opposites. */
bool json_bool(job_t *job, const json_t *value, bool fallback);

/* Takes a number too, such as a name typed as digits. */
const char *json_text(job_t *job, const json_t *value, const char *fallback);

/* The value itself if it is of that kind, or else NULL. */
const json_t *json_array(job_t *job, const json_t *value);
const json_t *json_object(job_t *job, const json_t *value);

/* Messages */

/* File, line and column; of its key, for a member. Cheap enough to keep for every record. */
place_t json_place(const json_t *value);

/* "layer[2].data[0][7]"; "" for the root. It walks the tree, so is for messages. */
const char *json_path(arena_t *arena, const json_t *value);

/* An error at the value's place, which starts with its path: "layer[2].width: ...". */
bool json_error(job_t *job, const json_t *value, const char *format, ...) PRINTF_LIKE(3);

/* Building, for another syntax that is to be read as JSON. Keys and texts are borrowed. `key` is
 * NULL in an array. Of `place`, only a root keeps the file. Nothing checks limits or duplicates. */

json_t *json_new_root(arena_t *arena, place_t place); /* an object */
json_t *json_add_object(arena_t *arena, json_t *parent, const char *key, place_t place);
json_t *json_add_array(arena_t *arena, json_t *parent, const char *key, place_t place);
void json_add_string(arena_t *arena, json_t *parent, const char *key, place_t place,
                     const char *text);

/* json_member(), for adding to what it finds. */
json_t *json_member_to_extend(json_t *object, const char *key);

#endif
