#include "image/readers/stb.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* The linter is given the declarations alone: the rest is not ours to mend. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD             /* the same pixels on every CPU */
#define STBI_ASSERT(x) ((void)0) /* damaged files reach some of them */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC realloc
#define STBI_FREE free
#include <stb_image.h>

const char *stb_decode(const reading_t *reading, bytes_t file, const image_t *image) {
    int width = 0, height = 0, channels = 0;
    stbi_uc *pixels =
        stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (pixels == NULL) {
        const char *reason = stbi_failure_reason() != NULL ? stbi_failure_reason() : "no reason";
        if (text_equal(reason, "outofmem")) {
            arena_exhausted(reading->scratch);
        }
        return reason;
    }
    const bool as_expected = (uint32_t)width == image->width && (uint32_t)height == image->height;
    if (as_expected) {
        memcpy(image->pixels, pixels, image_area(image) * sizeof(rgba_t));
    }
    stbi_image_free(pixels);
    return as_expected ? NULL : "two sizes";
}
