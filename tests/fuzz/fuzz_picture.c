/* The picture readers. Whatever they accept must be whole, and agree with its own indices. */
#include <stdlib.h>
#include <zlib.h>

#include "image/readers/png_pixels.h"
#include "picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Otherwise hardly any change to a PNG would get past its chunk's CRC. */
static bytes_t with_sound_crcs(arena_t *arena, bytes_t file) {
    uint8_t *copy = arena_copy(arena, file.data, file.size);
    size_t at = PNG_SIGNATURE_BYTES;
    while (at + PNG_CHUNK_OVERHEAD <= file.size &&
           load_be32(copy + at) <= file.size - at - PNG_CHUNK_OVERHEAD) {
        const png_chunk_t chunk = png_chunk_at(copy + at);
        at = (size_t)(chunk.next - copy);
        store_be32(copy + at - 4, (uint32_t)crc32_z(0, chunk.name, 4 + chunk.contents.size));
    }
    return (bytes_t){copy, file.size};
}

static void decode(job_t *job, void *context) {
    bytes_t file = *(const bytes_t *)context;
    if (bytes_hold(file, 0, PNG_SIGNATURE)) {
        file = with_sound_crcs(&job->arena, file);
    }
    picture_t picture;
    const bool accepted = picture_decode(job, "fuzz", file, PICTURE_WIDE_LEVELS, &picture);
    if (accepted != job_ok(job) || (accepted && !agrees_with_indices(&picture))) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    job_t job = {.simd = size % 2 != 0};
    job_run(&job, decode, &(bytes_t){data, size});
    job_free(&job);
    return 0;
}
