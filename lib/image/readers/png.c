#include <string.h>
#include <stb_image.h>

#include "image/readers/reader.h"

static bool recognises(bytes_t file) {
    return bytes_hold(file, 1, "PNG");
}

static bool read_png(const reading_t *reading) {
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(reading->file.data, (int)reading->file.size, &width, &height, &channels, 4);
    if (pixels == NULL) {
        return reading_damaged(reading, "%s", stbi_failure_reason());
    }
    const bool fits = reading_begin(reading, (uint32_t)width, (uint32_t)height, 1);
    if (fits) {
        memcpy(reading->picture->frames->pixels, pixels, image_area(reading->picture->frames) * 4);
    }
    stbi_image_free(pixels);
    return fits;
}

const picture_reader_t png_reader = {"PNG", recognises, read_png};
