/* The .sprite reader, compressed files included, and the decoder on whatever it accepts. */
#include "texture/containers/sprite.h"
#include "texture/preview.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_sprite(job_t *job, void *context) {
    sprite_file_t sprite;
    image_t image;
    if (!sprite_read(job, "fuzz.sprite", *(const bytes_t *)context, &sprite)) {
        return;
    }
    for (uint32_t i = 0; i < sprite.level_count; i++) {
        preview_surfaces(job, "fuzz.sprite", &sprite.levels[i], 1, &image);
    }
    if (sprite.detail.texels != NULL) {
        preview_surfaces(job, "fuzz.sprite", &sprite.detail, 1, &image);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {0};
    job_run(&job, read_sprite, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
