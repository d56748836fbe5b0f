/* The catalogue, its bundles and their art, each opened and then drawn. */
#include "bundle_walk.h"
#include "loader/walk.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    void *copy = exact_copy(data, size);
    walk_bundles(copy, size);
    free(copy);
    return 0;
}
