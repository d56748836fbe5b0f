/* The body of a fuzz target for one importer: import, check, write, and open what was written. */
#ifndef TESTS_FUZZ_IMPORTER_H
#define TESTS_FUZZ_IMPORTER_H

#include <stdlib.h>

#include "base/kiln_file.h"
#include "kiln_level.h"
#include "level/import.h"
#include "level/schema/schema.h"
#include "level/write.h"
#include "syntax/decode.h"
#include "syntax/xml.h"

typedef struct fuzz_input {
    const level_importer_t *importer;
    bytes_t bytes;
} fuzz_input_t;

/* Larger levels would only spend the fuzzer's time on copying empty cells. */
#define FUZZ_MOST_CELLS 65536U

static inline void check_and_write(job_t *job, level_t *level) {
    bytes_t file;
    kiln_level opened;
    if (level->cell_count <= FUZZ_MOST_CELLS && schema_apply(job, NULL, level, false) &&
        level_write_kiln(job, level, TARGET_N64, &file) &&
        (kiln_file_to_host(&job->arena, file, &file) != KILN_OK ||
         kiln_level_open(&opened, file.data, file.size) != KILN_OK)) {
        abort();
    }
}

static inline void import_and_write(job_t *job, void *context) {
    const fuzz_input_t *input = context;
    const bytes_t file = {arena_copy(&job->arena, input->bytes.data, input->bytes.size),
                          input->bytes.size};
    level_source_t source = {.path = "no-such-folder/level"};
    if (!decode_text(job, source.path, file, &source.text)) {
        return;
    }
    if (!xml_looks_like(source.text)) {
        source.json = json_parse(job, source.path, source.text);
    }
    if (!job_ok(job) || !input->importer->recognises(&source)) {
        return;
    }
    level_list_t levels = {0};
    input->importer->run(job, &source, &levels);
    for (size_t i = 0; i < levels.count && job_ok(job); i++) {
        check_and_write(job, &levels.items[i]);
    }
}

static inline void fuzz_importer(const level_importer_t *importer, bytes_t bytes) {
    job_t job = {0};
    fuzz_input_t input = {importer, bytes};
    job_run(&job, import_and_write, &input);
    job_free(&job);
}

#endif
