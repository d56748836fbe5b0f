/* The reader of gxtexconv's scripts, and the header made from their ids. */
#include <stdlib.h>
#include <string.h>

#include "texture/dropin/id_header.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_script(job_t *job, void *context) {
    bytes_t file = *(const bytes_t *)context;
    file.data = arena_copy(&job->arena, file.data, file.size);
    scf_entries_t entries;
    bytes_t header;
    if (!scf_decode(job, "art/fuzz.scf", file, &entries) ||
        !id_header_write(job, &entries, &header)) {
        return;
    }
    if (strpbrk((const char *)header.data, "\\/\"'()\r") != NULL) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    job_run(&job, read_script, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
