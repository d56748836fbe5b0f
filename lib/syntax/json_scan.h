/* The one pass over JSON text, for json_*.c alone.
 *
 * cJSON lets some damage through, refuses comments, keeps no places and has no limits. So a scan
 * checks the syntax, and makes a node for each value, with its kind and place.
 *
 * It also takes the values that need no decoding, which are nearly all of a level: ASCII text with
 * no escape, and numbers of up to 15 digits. Each would cost cJSON a node of 80 bytes and a copy or
 * a strtod(). Any other text or number is checked, spelled as strict JSON, and decoded by cJSON.
 */
#ifndef SYNTAX_JSON_SCAN_H
#define SYNTAX_JSON_SCAN_H

#include "syntax/json_node.h"

#define JSON_RECENT_TEXTS 256U

typedef struct json_recent {
    const char *text;
    size_t length;
} json_recent_t;

typedef struct json_scan {
    job_t *job;
    const char *path;
    bool is_script;                 /* JavaScript's syntax too, and anything may follow the value */
    bool only_checks;               /* the syntax and the limits, keeping nothing */
    const uint8_t *at, *line_start; /* in a text that ends with a NUL */
    uint32_t line;

    size_t value_count;
    json_t spare;              /* stands in for every node while it only checks */
    json_t *nodes, *nodes_end; /* not yet used */
    char *pool;                /* for keys and texts */
    size_t pool_left;
    json_recent_t recent[JSON_RECENT_TEXTS];
    buffer_t strict; /* one literal, for cJSON */
} json_scan_t;

/* json_scan.c. Gives the root, or NULL after an error. */
const json_t *json_scan(json_scan_t *scan);

place_t json_scan_place(const json_scan_t *scan);
bool json_scan_fail(const json_scan_t *scan, const char *cause);
bool json_scan_expected(const json_scan_t *scan, const char *what);

/* Room for a text of that length, with its NUL. */
char *json_scan_room(json_scan_t *scan, size_t length);

/* json_literal.c. Each reads the one that starts at `scan->at`, however it is spelled. */
bool json_scan_string(json_scan_t *scan, const char **text);
bool json_scan_bare_key(json_scan_t *scan, const char **text);
bool json_scan_number(json_scan_t *scan, double *number);

static inline bool json_is_digit(uint8_t letter) {
    return letter >= '0' && letter <= '9';
}

/* Whether it stands for itself between any quotes. */
static inline bool json_is_ordinary(uint8_t letter) {
    return letter > '\'' ? letter < 0x80 && letter != '\\' && letter != '`'
                         : letter >= ' ' && letter != '"' && letter != '$' && letter != '\'';
}

/* Passes one byte, which may end a line. */
static inline void json_scan_step(json_scan_t *scan) {
    const uint8_t passed = *scan->at++;
    if (passed == '\n' || (passed == '\r' && *scan->at != '\n')) {
        scan->line++;
        scan->line_start = scan->at;
    }
}

#endif
