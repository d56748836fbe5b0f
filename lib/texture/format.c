#include "texture/format.h"

#include "base/text.h"
#include "texture/encoders/encoder.h"

#define INDEXED GRID_RGBA8888, false, encode_indexed

/* Within a platform, the best colour comes first. */
static const texel_format_t formats[] = {
    {KILN_N64_RGBA32, "rgba32", GRID_RGBA8888, false, encode_rgba32},
    {KILN_N64_RGBA16, "rgba16", GRID_RGBA5551, false, encode_direct},
    {KILN_N64_CI8, "ci8", INDEXED},
    {KILN_N64_CI4, "ci4", INDEXED},
    {KILN_N64_IA16, "ia16", GRID_IA88, false, encode_direct},
    {KILN_N64_IA8, "ia8", GRID_IA44, false, encode_direct},
    {KILN_N64_IA4, "ia4", GRID_IA31, false, encode_direct},
    {KILN_N64_I8, "i8", GRID_I8, false, encode_direct},
    {KILN_N64_I4, "i4", GRID_I4, false, encode_direct},

    {KILN_GX_RGBA8, "rgba8", GRID_RGBA8888, false, encode_gx_rgba8},
    {KILN_GX_RGB565, "rgb565", GRID_RGB565, false, encode_direct},
    {KILN_GX_RGB5A3, "rgb5a3", GRID_RGB5A3, false, encode_direct},
    {KILN_GX_CI14, "ci14", INDEXED},
    {KILN_GX_CI8, "ci8", INDEXED},
    {KILN_GX_CI4, "ci4", INDEXED},
    {KILN_GX_CMPR, "cmpr", GRID_RGBA5551, true, encode_cmpr},
    {KILN_GX_IA8, "ia8", GRID_IA88, false, encode_direct},
    {KILN_GX_IA4, "ia4", GRID_IA44, false, encode_direct},
    {KILN_GX_I8, "i8", GRID_I8, false, encode_direct},
    {KILN_GX_I4, "i4", GRID_I4, false, encode_direct},

    {KILN_PC_RGBA32, "rgba32", GRID_RGBA8888, false, encode_rgba32},
    {KILN_PC_CI8, "ci8", INDEXED},
    {KILN_PC_CI4, "ci4", INDEXED},
};

const texel_format_t *format_at(size_t index) {
    return index < COUNT_OF(formats) ? &formats[index] : NULL;
}

const texel_format_t *format_of(kiln_format id) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].id == id) {
            return &formats[i];
        }
    }
    return NULL;
}

const texel_format_t *format_named(uint32_t platform, const char *name) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (KILN_FORMAT_PLATFORM(formats[i].id) == platform &&
            text_equal_any_case(formats[i].name, name)) {
            return &formats[i];
        }
    }
    return NULL;
}

const char *format_names(arena_t *arena, uint32_t platform) {
    buffer_t names = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (KILN_FORMAT_PLATFORM(formats[i].id) == platform) {
            buffer_format(&names, "%s%s", names.size != 0 ? " " : "", formats[i].name);
        }
    }
    return buffer_text(&names);
}

uint32_t format_bits(const texel_format_t *format) {
    return kiln_shape_of(format->id)->bits;
}

bool format_is_indexed(const texel_format_t *format) {
    return KILN_FORMAT_IS_INDEXED(format->id);
}

uint32_t format_entries(const texel_format_t *format) {
    if (!format_is_indexed(format)) {
        return 0;
    }
    return format->id == KILN_GX_CI14 ? PALETTE_MAX_ENTRIES : 1U << format_bits(format);
}

bool format_has_alpha(const texel_format_t *format) {
    return colour_grid_info(format->grid)->alpha_bits != 0;
}

const texel_format_t *format_for_palette(uint32_t platform, bool has_alpha) {
    if (platform == KILN_PLATFORM_GX) {
        return format_of(has_alpha ? KILN_GX_RGB5A3 : KILN_GX_RGB565);
    }
    return format_of(platform == KILN_PLATFORM_N64 ? KILN_N64_RGBA16 : KILN_PC_RGBA32);
}

uint32_t format_pack(const texel_format_t *format, rgba_t shown) {
    const uint32_t packed = colour_pack(format->grid, shown);
    /* The GX puts alpha before intensity. */
    if (format->id == KILN_GX_IA4) {
        return (packed & 0xF) << 4 | packed >> 4;
    }
    return format->id == KILN_GX_IA8 ? (packed & 0xFF) << 8 | packed >> 8 : packed;
}

uint32_t format_row_bytes(kiln_format id, uint32_t width) {
    const kiln_format_shape *shape = kiln_shape_of(id);
    const uint32_t blocks = ((width - 1) >> shape->block_width_log2) + 1;
    return ((blocks * shape->bits << (shape->block_width_log2 + shape->block_height_log2)) + 7) / 8;
}

uint32_t format_row_count(kiln_format id, uint32_t height) {
    return ((height - 1) >> kiln_shape_of(id)->block_height_log2) + 1;
}
