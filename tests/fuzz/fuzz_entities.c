/* The tokenizer and the readers of entity schemas, and the header of whatever they accept. */
#include "level/schema/schema.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_schema(job_t *job, void *context) {
    const bytes_t *input = context;
    const bytes_t file = {arena_copy(&job->arena, input->data, input->size), input->size};
    const schema_t *schema = schema_parse(job, "gate.c", file);
    if (schema != NULL) {
        schema_check_classic(job, schema);
        schema_output_header(job, schema, "entities.h");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    bytes_t input = {data, size};
    job_run(&job, read_schema, &input);
    job_free(&job);
    return 0;
}
