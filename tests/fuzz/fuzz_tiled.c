/* The Tiled importer, in both syntaxes. */
#include "importer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_importer(&tiled_importer, (bytes_t){data, size});
    return 0;
}
