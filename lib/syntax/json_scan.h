/* The pass that comes before cJSON, for json_parse.c alone.
 *
 * cJSON lets some damage through, refuses comments, keeps no places and has no limits. So a scan
 * checks the syntax first, and makes a node for each value, with its kind and place. It hands cJSON
 * strict JSON, from which the keys, texts and numbers are then filled in.
 *
 * The plain whole numbers of arrays, which are most of any level, would cost cJSON 80 bytes and a
 * strtod() each. The scan reads those itself and leaves them out.
 */
#ifndef SYNTAX_JSON_SCAN_H
#define SYNTAX_JSON_SCAN_H

#include "syntax/json_node.h"

typedef struct json_scan {
    job_t *job;
    const char *path;
    bool is_script;                 /* JavaScript's syntax too, and anything may follow the value */
    const uint8_t *at, *line_start; /* in a text that ends with a NUL */
    uint32_t line;

    /* With `nodes` NULL the scan only checks and counts. Node 0 stands for the file. A number that
     * cJSON is to read is left as NaN. */
    json_t *nodes;
    char *strict;
    json_t spare; /* stands in for every node while counting */

    size_t value_count;
    size_t strict_bytes;
    size_t opened_at;  /* what strict_bytes was after the latest opening bracket */
    size_t text_bytes; /* enough for all the keys and texts */
} json_scan_t;

bool json_scan(json_scan_t *scan);

#endif
