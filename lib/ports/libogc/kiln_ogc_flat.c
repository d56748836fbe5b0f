#include "kiln_flat_quad.h"
#include "kiln_ogc_internal.h"

/* GX_Begin() counts vertices in 16 bits. */
#define MOST_QUADS (0xFFFFu / 4)

/* Just enough for Dolphin, which samples 1/200 of a pixel before its middle. */
#define PIXEL_NUDGE (1.0F / 128)

static const kiln_ogc_sampler nearest = {GX_CLAMP, GX_CLAMP, false};

/* How a run's corners become vertices. */
typedef struct brush {
    uint32_t colour;
    float texel_width, texel_height;
} brush;

static void put_quad(const brush *with, const kiln_flat_corner corners[4]) {
    for (const kiln_flat_corner *at = corners; at < corners + 4; at++) {
        kiln_ogc_put(at->x, at->y, 0, with->colour, at->u * with->texel_width,
                     at->v * with->texel_height);
    }
}

static void draw_run(const kiln_run *run) {
    const kiln_texture *texture = run->page->texture;
    const brush with = {run->colour, 1 / (float)texture->width, 1 / (float)texture->height};
    kiln_flat_corner quads[KILN_PATCH_QUADS][4];
    const kiln_rect *rect = run->rects;
    for (uint32_t left = run->count; rect != NULL;) {
        const uint32_t count = left < MOST_QUADS ? left : MOST_QUADS;
        GX_Begin(GX_QUADS, KILN_OGC_FORMAT, (u16)(count * 4));
        for (uint32_t i = 0; i < count; i++, rect = rect->next) {
            kiln_rect_corners(rect, quads[0]);
            put_quad(&with, quads[0]);
        }
        GX_End();
        left -= count;
    }
    for (const kiln_patch *patch = run->patches; patch != NULL; patch = patch->next) {
        kiln_patch_quads(patch, PIXEL_NUDGE, quads);
        GX_Begin(GX_QUADS, KILN_OGC_FORMAT, KILN_PATCH_QUADS * 4);
        for (uint32_t i = 0; i < KILN_PATCH_QUADS; i++) {
            put_quad(&with, quads[i]);
        }
        GX_End();
    }
}

kiln_status kiln_ogc_draw_flat(const kiln_flat_list *list) {
    if (list->runs == NULL) {
        return KILN_OK;
    }
    kiln_status status = KILN_OK;
    uint32_t modes = 0;
    kiln_ogc_start_flat_pass(list->width, list->height, true);
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        const kiln_page *page = run->page;
        if (!kiln_ogc_takes(page->texture)) {
            status = KILN_UNSUPPORTED;
            continue;
        }
        const kiln_ogc_image image = {
            .texture = page->texture,
            .texels = page->texels,
            .palette = page->tlut,
            .level_count = 1,
            .loads_texels = (run->flags & KILN_RUN_UPLOAD) != 0,
            .loads_palette = (run->flags & KILN_RUN_TLUT) != 0,
        };
        kiln_ogc_load_image(GX_TEXMAP0, &image, &nearest);
        if (((run->flags ^ modes) & KILN_RUN_CUT_OUT) != 0) {
            kiln_ogc_set_cut_out((run->flags & KILN_RUN_CUT_OUT) != 0);
        }
        if (((run->flags ^ modes) & KILN_RUN_BLENDED) != 0) {
            kiln_ogc_set_blending((run->flags & KILN_RUN_BLENDED) != 0);
        }
        modes = run->flags;
        draw_run(run);
    }
    kiln_ogc_end_pass();
    return status;
}

/* 0 if GX cannot draw it. */
static uint32_t frame_bytes(kiln_format format, uint32_t width, uint32_t height) {
    const kiln_format_shape *shape = kiln_shape_of(format);
    if (shape == NULL || KILN_FORMAT_PLATFORM(format) != KILN_PLATFORM_GX ||
        KILN_FORMAT_IS_INDEXED(format) || width - 1 >= KILN_OGC_MAX_SIDE ||
        height - 1 >= KILN_OGC_MAX_SIDE) {
        return 0;
    }
    const uint32_t padded_width = ((width - 1) | ((1U << shape->block_width_log2) - 1)) + 1;
    const uint32_t padded_height = ((height - 1) | ((1U << shape->block_height_log2) - 1)) + 1;
    return padded_width * padded_height * shape->bits / 8;
}

kiln_status kiln_ogc_draw_frame(const void *texels, kiln_format format, uint32_t width,
                                uint32_t height) {
    const uint32_t size = frame_bytes(format, width, height);
    if (size == 0) {
        return KILN_UNSUPPORTED;
    }
    if ((uintptr_t)texels % KILN_ALIGNMENT != 0) {
        return KILN_MISALIGNED;
    }
    DCFlushRange(kiln_ogc_unconst(texels), size);
    GX_InvalidateTexAll();
    const kiln_texture shape = {.format = format, .width = width, .height = height};
    const kiln_ogc_image image = {
        .texture = &shape, .texels = texels, .level_count = 1, .loads_texels = true};
    kiln_ogc_load_image(GX_TEXMAP0, &image, &nearest);
    kiln_ogc_start_flat_pass(1, 1, true);
    GX_Begin(GX_QUADS, KILN_OGC_FORMAT, 4);
    kiln_ogc_put(0, 0, 0, UINT32_MAX, 0, 0);
    kiln_ogc_put(1, 0, 0, UINT32_MAX, 1, 0);
    kiln_ogc_put(1, 1, 0, UINT32_MAX, 1, 1);
    kiln_ogc_put(0, 1, 0, UINT32_MAX, 0, 1);
    GX_End();
    kiln_ogc_end_pass();
    return KILN_OK;
}
