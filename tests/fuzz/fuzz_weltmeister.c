/* The Weltmeister importer, then the checks and both writers. The loader must open all that they
 * write. */
#include <stdlib.h>

#include "base/kiln_file.h"
#include "kiln_classic.h"
#include "kiln_level.h"
#include "level/classic_order.h"
#include "level/import.h"
#include "level/write.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_kiln(job_t *job, const level_t *level) {
    bytes_t file;
    kiln_level opened;
    if (level_write_kiln(job, level, TARGET_N64, &file) &&
        (kiln_file_to_host(&job->arena, file, &file) != KILN_OK ||
         kiln_level_open(&opened, file.data, file.size) != KILN_OK)) {
        abort();
    }
}

static void write_classic(job_t *job, const level_t *level, const schema_t *schema) {
    bytes_t file;
    kiln_classic opened;
    if (!level_write_classic(job, level, schema, TARGET_N64, &file)) {
        return;
    }
    uint8_t *copy = arena_copy(&job->arena, file.data, file.size);
    classic_set_byte_order(copy, file.size, schema, kiln_native_order());
    if (kiln_classic_open(&opened, copy, file.size, schema->setting_types,
                          schema->setting_names.count + 1) != KILN_OK) {
        abort();
    }
}

static void compile(job_t *job, void *context) {
    static const uint8_t types[] =
        "{\"types\":[{\"name\":\"door\",\"settings\":{\"name\":\"string\",\"hp\":\"int\","
        "\"speed\":\"float\",\"on\":\"bool\",\"tint\":\"colour\",\"target\":\"entity[]\"}}]}";
    const bytes_t *input = context;
    const bytes_t file = {arena_copy(&job->arena, input->data, input->size), input->size};
    const schema_t *schema = schema_parse(job, "types.json", (bytes_t){types, sizeof types - 1});
    level_list_t levels = {0};
    if (!level_import(job, "fuzz.js", file, NULL, NULL, &levels)) {
        return;
    }
    for (size_t i = 0; i < levels.count; i++) {
        write_kiln(job, &levels.items[i]);
        if (schema_apply(job, schema, &levels.items[i], true)) {
            write_kiln(job, &levels.items[i]);
            write_classic(job, &levels.items[i], schema);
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
