/* The .tpl reader, and the decoder on whatever it accepts. */
#include "texture/containers/tpl.h"
#include "texture/preview.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_tpl(job_t *job, void *context) {
    tpl_file_t tpl;
    image_t image;
    if (tpl_read(job, "fuzz.tpl", *(const bytes_t *)context, &tpl)) {
        preview_surfaces(job, "fuzz.tpl", tpl.surfaces, tpl.count, &image);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    job_run(&job, read_tpl, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
