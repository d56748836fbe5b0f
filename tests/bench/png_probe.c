/* Prints the least CPU milliseconds that Kiln, and then libpng, take to make RGBA of a PNG. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "image/picture.h"

enum {
    RUNS = 40
};

static void with_kiln(job_t *job, bytes_t file) {
    picture_t picture;
    picture_decode(job, "", file, 0, &picture);
}

static void with_libpng(job_t *job, bytes_t file) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    const bool begun = png_image_begin_read_from_memory(&image, file.data, file.size);
    image.format = PNG_FORMAT_RGBA;
    void *pixels = image_new(&job->arena, image.width, image.height).pixels;
    if (!begun || !png_image_finish_read(&image, NULL, pixels, 0, NULL)) {
        job_error(job, NOWHERE, "%s", image.message);
    }
}

static void measure(job_t *job, void *path) {
    static void (*const decoders[])(job_t *, bytes_t) = {with_kiln, with_libpng};
    clock_t least[COUNT_OF(decoders)] = {0};
    bytes_t file;
    if (!job_read(job, path, NOWHERE, PICTURE_MOST_BYTES, &file)) {
        return;
    }
    for (size_t run = 0; run < RUNS; run++) {
        for (size_t i = 0; i < COUNT_OF(decoders); i++) {
            const arena_mark_t mark = arena_mark(&job->arena);
            const clock_t start = clock();
            decoders[i](job, file);
            const clock_t taken = clock() - start;
            least[i] = run == 0 || taken < least[i] ? taken : least[i];
            arena_release(&job->arena, mark);
        }
    }
    printf("%f %f\n", 1e3 * (double)least[0] / CLOCKS_PER_SEC,
           1e3 * (double)least[1] / CLOCKS_PER_SEC);
}

int main(int argc, char **argv) {
    job_t job = {.simd = true};
    const bool measured = argc == 2 && job_run(&job, measure, argv[1]);
    job_free(&job);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
