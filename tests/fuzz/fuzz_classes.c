/* An editor's project as the schema of a level. A form feed parts the two. */
#include <string.h>

#include "level/import.h"
#include "level/schema/schema.h"
#include "level/write.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bytes_t copy_of(job_t *job, const uint8_t *data, size_t size) {
    return (bytes_t){arena_copy(&job->arena, data, size), size};
}

static void compile(job_t *job, void *context) {
    const bytes_t *input = context;
    const uint8_t *mark = input->size != 0 ? memchr(input->data, '\f', input->size) : NULL;
    if (mark == NULL) {
        return;
    }
    const size_t size = (size_t)(mark - input->data);
    const schema_t *schema = schema_parse(job, "absent/project", copy_of(job, input->data, size));
    level_list_t levels = {0};
    if (schema == NULL ||
        !level_import(job, "absent/maps/level", copy_of(job, mark + 1, input->size - size - 1),
                      NULL, NULL, &levels)) {
        return;
    }
    for (size_t i = 0; i < levels.count; i++) {
        bytes_t file;
        if (schema_apply(job, schema, &levels.items[i], false)) {
            level_write_kiln(job, &levels.items[i], TARGET_N64, &file);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    bytes_t input = {data, size};
    job_run(&job, compile, &input);
    job_free(&job);
    return 0;
}
