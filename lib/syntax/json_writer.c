#include "syntax/json_writer.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"

static void new_line(json_writer_t *json) {
    buffer_format(json->out, "\n%*s", (int)(2 * json->depth), "");
}

static void begin_value(json_writer_t *json, const char *key) {
    if (json->has_member) {
        buffer_add_text(json->out, json->flat_from != 0 ? ", " : ",");
    }
    if (json->depth != 0 && json->flat_from == 0) {
        new_line(json);
    }
    if (key != NULL) {
        escape_json_string(json->out, key);
        buffer_add_text(json->out, ": ");
    }
    json->has_member = true;
}

static void begin_container(json_writer_t *json, const char *key, json_style_t style,
                            uint8_t bracket) {
    begin_value(json, key);
    buffer_add_u8(json->out, bracket);
    json->depth++;
    json->has_member = false;
    if (style == JSON_FLAT && json->flat_from == 0) {
        json->flat_from = json->depth;
    }
}

static void end_container(json_writer_t *json, uint8_t bracket) {
    json->depth--;
    if (json->flat_from == 0 && json->has_member) {
        new_line(json);
    }
    if (json->flat_from > json->depth) {
        json->flat_from = 0;
    }
    buffer_add_u8(json->out, bracket);
    json->has_member = true;
    if (json->depth == 0) {
        buffer_add_u8(json->out, '\n');
    }
}

void json_begin_object(json_writer_t *json, const char *key, json_style_t style) {
    begin_container(json, key, style, '{');
}

void json_end_object(json_writer_t *json) {
    end_container(json, '}');
}

void json_begin_array(json_writer_t *json, const char *key, json_style_t style) {
    begin_container(json, key, style, '[');
}

void json_end_array(json_writer_t *json) {
    end_container(json, ']');
}

void json_put_null(json_writer_t *json, const char *key) {
    begin_value(json, key);
    buffer_add_text(json->out, "null");
}

void json_put_bool(json_writer_t *json, const char *key, bool value) {
    begin_value(json, key);
    buffer_add_text(json->out, value ? "true" : "false");
}

void json_put_integer(json_writer_t *json, const char *key, int64_t value) {
    begin_value(json, key);
    buffer_format(json->out, "%" PRId64, value);
}

void json_put_string(json_writer_t *json, const char *key, const char *value) {
    begin_value(json, key);
    escape_json_string(json->out, value);
}

void json_put_float(json_writer_t *json, const char *key, float value) {
    if (!isfinite(value)) {
        json_put_null(json, key);
        return;
    }
    /* Six digits is the least that keeps 100000 from being written 1e+05; %g drops spare zeros. */
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value) {
            break;
        }
    }
    begin_value(json, key);
    buffer_add_text(json->out, text);
}
