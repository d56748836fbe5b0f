/* The JSON reader, in both syntaxes. It takes any failure of cJSON for a lack of memory, so that
 * would mean that the scan let something through. */
#include <stdlib.h>

#include "syntax/decode.h"
#include "syntax/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void walk(job_t *job, const json_t *value) {
    size_t count = 0;
    JSON_EACH(item, value) {
        if ((json_key(item) != NULL) != (json_kind(value) == JSON_OBJECT)) {
            abort();
        }
        walk(job, item);
        count++;
    }
    if (count != json_count(value)) {
        abort();
    }
    json_integer(job, value, INT64_MIN, INT64_MAX, 0);
    json_bool(job, value, false);
    json_text(job, value, "");
}

static void parse(job_t *job, void *context) {
    const bytes_t *input = context;
    const bytes_t file = {arena_copy(&job->arena, input->data, input->size), input->size};
    walk(job, json_parse(job, "fuzz.json", file));
    bytes_t text;
    const char *end = NULL;
    if (decode_text(job, "fuzz.js", file, &text)) {
        walk(job, json_parse_script(job, (place_t){"fuzz.js", 1, 1, NULL}, (const char *)text.data,
                                    &end));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    bytes_t input = {data, size};
    job_run(&job, parse, &input);
    if (job.out_of_memory) {
        abort();
    }
    job_free(&job);
    return 0;
}
