#include "syntax/decode.h"
#include "syntax/json_scan.h"

/* Every value but the root follows a comma or an opening bracket. */
static bool may_have_too_many_values(bytes_t text) {
    if (text.size / 2 < JSON_MOST_VALUES) {
        return false;
    }
    uint32_t marks = 0;
    for (size_t i = 0; i < text.size; i++) {
        marks += (uint32_t)(text.data[i] == ',') + ((text.data[i] | 0x20) == '{');
    }
    return marks >= JSON_MOST_VALUES;
}

/* Nodes up to the limit take most of a gigabyte, which is not spent on a file that is past it. */
static bool is_within_limits(json_scan_t scan) {
    scan.only_checks = true;
    return json_scan(&scan) != NULL;
}

const json_t *json_parse(job_t *job, const char *path, bytes_t file) {
    bytes_t text;
    if (!decode_text(job, path, file, &text)) {
        return NULL;
    }
    json_scan_t scan = {
        .job = job, .path = path, .at = text.data, .line_start = text.data, .line = 1};
    return !may_have_too_many_values(text) || is_within_limits(scan) ? json_scan(&scan) : NULL;
}

const json_t *json_parse_script(job_t *job, place_t place, const char *at, const char **end) {
    const uint8_t *next = (const uint8_t *)at;
    json_scan_t scan = {.job = job,
                        .path = place.file,
                        .is_script = true,
                        .at = next,
                        .line_start = next - (place.column - 1),
                        .line = place.line};
    const json_t *root = is_within_limits(scan) ? json_scan(&scan) : NULL;
    *end = (const char *)scan.at;
    return root;
}

const json_t *json_read(job_t *job, const char *path, place_t named_at) {
    bytes_t file;
    return job_read(job, path, named_at, JSON_MOST_BYTES, &file) ? json_parse(job, path, file)
                                                                 : NULL;
}
