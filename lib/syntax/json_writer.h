/* JSON that the tools print. Each call adds one value: `key` is its name in an object, and NULL in
 * an array or at the top. Members go one to a line, except inside a container opened `flat`.
 */
#ifndef SYNTAX_JSON_WRITER_H
#define SYNTAX_JSON_WRITER_H

#include "base/buffer.h"

/* Start one with `json_writer_t json = {.out = buffer};`. */
typedef struct json_writer {
    buffer_t *out;
    uint32_t depth;
    uint32_t flat_from; /* the depth of the outermost flat container, or 0 */
    bool has_member;
} json_writer_t;

typedef enum json_style {
    JSON_LINES,
    JSON_FLAT
} json_style_t;

void json_begin_object(json_writer_t *json, const char *key, json_style_t style);
void json_end_object(json_writer_t *json);
void json_begin_array(json_writer_t *json, const char *key, json_style_t style);
void json_end_array(json_writer_t *json);

void json_put_null(json_writer_t *json, const char *key);
void json_put_bool(json_writer_t *json, const char *key, bool value);
void json_put_integer(json_writer_t *json, const char *key, int64_t value);
void json_put_string(json_writer_t *json, const char *key, const char *value);

/* With the fewest digits that read back as the same float; null if it is not finite. */
void json_put_float(json_writer_t *json, const char *key, float value);

#endif
