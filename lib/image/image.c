#include "image/image.h"

image_t image_new(arena_t *arena, uint32_t width, uint32_t height) {
    return (image_t){width, height, ARENA_NEW(arena, rgba_t, (size_t)width * height)};
}
