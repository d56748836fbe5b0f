#include "image/readers/stb.h"

#include <libdeflate.h>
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

typedef struct parts {
    bytes_t head, body;
} parts_t;

static int supply(void *context, char *out, int wanted) {
    parts_t *parts = context;
    size_t given = 0;
    while (given < (size_t)wanted && parts->head.size + parts->body.size != 0) {
        bytes_t *part = parts->head.size != 0 ? &parts->head : &parts->body;
        const size_t size =
            (size_t)wanted - given < part->size ? (size_t)wanted - given : part->size;
        if (out != NULL) {
            memcpy(out + given, part->data, size);
        }
        *part = (bytes_t){part->data + size, part->size - size};
        given += size;
    }
    return (int)given;
}

static void skip(void *context, int count) {
    supply(context, NULL, count > 0 ? count : 0);
}

static int has_ended(void *context) {
    const parts_t *parts = context;
    return parts->head.size + parts->body.size == 0;
}

/* The pixels are from malloc(), or NULL with a fault. */
static stbi_uc *load(const reading_t *reading, parts_t parts, const image_t *image,
                     const char **fault) {
    static const stbi_io_callbacks callbacks = {supply, skip, has_ended};
    int width = 0, height = 0, channels = 0;
    stbi_uc *pixels =
        parts.head.size != 0
            ? stbi_load_from_callbacks(&callbacks, &parts, &width, &height, &channels, 4)
            : stbi_load_from_memory(parts.body.data, (int)parts.body.size, &width, &height,
                                    &channels, 4);
    if (pixels == NULL) {
        *fault = stbi_failure_reason() != NULL ? stbi_failure_reason() : "no reason";
        if (text_equal(*fault, "outofmem")) {
            arena_exhausted(reading->scratch);
        }
    } else if ((uint32_t)width != image->width || (uint32_t)height != image->height) {
        stbi_image_free(pixels);
        *fault = "two sizes";
        return NULL;
    }
    return pixels;
}

const char *stb_decode(const reading_t *reading, bytes_t head, bytes_t body, const image_t *image) {
    const char *fault = NULL;
    stbi_uc *pixels = load(reading, (parts_t){head, body}, image, &fault);
    if (pixels != NULL) {
        reading_take_pixels(pixels, image);
    }
    return fault;
}

bool stb_checksum(const reading_t *reading, bytes_t file, const image_t *image, uint32_t *crc) {
    const char *fault = NULL;
    stbi_uc *pixels = load(reading, (parts_t){.body = file}, image, &fault);
    if (pixels != NULL) {
        *crc = libdeflate_crc32(0, pixels, image_area(image) * sizeof(rgba_t));
        stbi_image_free(pixels);
    }
    return fault == NULL;
}
