/* Stands in for libFuzzer under any compiler: gives a target each file named, and every truncation
 * of it, in a buffer of exactly that size. So the seeds and past findings run with the unit tests.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/os/os.h"
#include "loader/walk.h"

/* A long file is cut at this many places, and not at every byte. */
#define MOST_CUTS 2048

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void run_target(const uint8_t *data, size_t size) {
    uint8_t *copy = exact_copy(data, size);
    LLVMFuzzerTestOneInput(copy, size);
    free(copy);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        arena_t arena = {0};
        bytes_t file;
        if (os_read_file(&arena, argv[i], (size_t)1 << 20, &file) != OS_OK) {
            printf("cannot read %s\n", argv[i]);
            return EXIT_FAILURE;
        }
        for (size_t size = 0; size < file.size; size += file.size / MOST_CUTS + 1) {
            run_target(file.data, size);
        }
        run_target(file.data, file.size);
        arena_free(&arena);
    }
    printf("%d files replayed\n", argc - 1);
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
