/* The readers of fixed palettes. */
#include "texture/palette_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_palette(job_t *job, void *context) {
    palette_t palette;
    palette_file_decode(job, "fuzz.pal", *(const bytes_t *)context, 16, &palette);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    job_run(&job, read_palette, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
