#include "kiln_decode.h"
#include "kiln_flat_quad.h"
#include "kiln_sdl.h"

#if !SDL_VERSION_ATLEAST(2, 0, 18)
#error "Kiln's SDL2 port needs SDL 2.0.18 or later"
#endif

#define BATCH_QUADS 128
#define PIXEL_NUDGE (1.0F / 512)

static kiln_status make_texture(SDL_Texture **made, SDL_Renderer *renderer, const uint8_t *rgba,
                                uint32_t width, uint32_t height) {
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, (int)width, (int)height);
    if (texture != NULL && SDL_UpdateTexture(texture, NULL, rgba, (int)width * 4) == 0 &&
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0 &&
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest) == 0) {
        *made = texture;
        return KILN_OK;
    }
    if (texture != NULL) {
        SDL_DestroyTexture(texture);
    }
    return KILN_UNSUPPORTED;
}

/* The texture is of the size given, with the texels at its top left. */
static kiln_status upload(SDL_Texture **made, SDL_Renderer *renderer, const kiln_surface *surface,
                          uint32_t width, uint32_t height) {
    *made = NULL;
    uint8_t *rgba = SDL_calloc(height, (size_t)width * 4);
    if (rgba == NULL) {
        return KILN_NO_ROOM;
    }
    kiln_decode_surface(surface, rgba, (size_t)width * 4);
    const kiln_status status = make_texture(made, renderer, rgba, width, height);
    SDL_free(rgba);
    return status;
}

static kiln_surface surface_of(const kiln_texture *texture, uint32_t tile) {
    return (kiln_surface){
        .format = texture->format,
        .width = texture->width,
        .height = texture->height,
        .row_bytes = texture->levels[0].row_bytes,
        .texels = kiln_texels(texture, tile, 0),
        .palette_format = (kiln_format)texture->info->palette_format,
        .palette_entries = texture->palette_entries,
        .palette = kiln_palette(texture, tile),
    };
}

kiln_status kiln_sdl_upload(SDL_Texture **made, SDL_Renderer *renderer, const kiln_texture *texture,
                            uint32_t tile) {
    if (tile >= texture->tile_count) {
        *made = NULL;
        return KILN_MISSING;
    }
    const kiln_surface surface = surface_of(texture, tile);
    return upload(made, renderer, &surface, surface.width, surface.height);
}

/* A page's texture has such sides, so that a texel's place is exact as a fraction of them. */
static uint32_t power_of_two_from(uint32_t least) {
    uint32_t power = 1;
    while (power < least) {
        power *= 2;
    }
    return power;
}

static kiln_status upload_page(SDL_Renderer *renderer, const kiln_page *page) {
    const kiln_texture *texture = page->texture;
    kiln_surface surface = surface_of(texture, page->tile);
    surface.height = page->rows;
    surface.texels = page->texels;
    if (page->tlut != NULL) {
        surface.palette =
            (const uint8_t *)page->tlut + (size_t)page->bank * texture->info->palette_bytes;
    }
    SDL_Texture *made = NULL;
    const kiln_status status = upload(&made, renderer, &surface, power_of_two_from(surface.width),
                                      power_of_two_from(surface.height));
    /* A list only reads its pages, but their bundle's are not constant. */
    ((kiln_page *)page)->handle = made;
    return status;
}

void kiln_sdl_forget(const kiln_bundle *bundle) {
    for (uint32_t i = 0; i < bundle->page_count; i++) {
        if (bundle->pages[i].handle != NULL) {
            SDL_DestroyTexture(bundle->pages[i].handle);
            bundle->pages[i].handle = NULL;
        }
    }
}

typedef struct batch {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Color colour;
    float texel_width, texel_height;
    bool has_failed;
    int quad_count;
    SDL_Vertex vertices[BATCH_QUADS][4];
    int indices[BATCH_QUADS][6];
} batch;

static void flush(batch *quads) {
    if (quads->quad_count != 0) {
        quads->has_failed |= SDL_RenderGeometry(quads->renderer, quads->texture,
                                                &quads->vertices[0][0], quads->quad_count * 4,
                                                &quads->indices[0][0], quads->quad_count * 6) != 0;
    }
    quads->quad_count = 0;
}

static void add(batch *quads, const kiln_flat_corner corners[4]) {
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    const int quad = quads->quad_count++;
    for (int i = 0; i < 4; i++) {
        quads->vertices[quad][i] =
            (SDL_Vertex){{corners[i].x, corners[i].y},
                         quads->colour,
                         {corners[i].u * quads->texel_width, corners[i].v * quads->texel_height}};
    }
    for (int i = 0; i < 6; i++) {
        quads->indices[quad][i] = quad * 4 + triangles[i];
    }
    if (quads->quad_count == BATCH_QUADS) {
        flush(quads);
    }
}

static void draw_run(batch *quads, const kiln_run *run) {
    quads->texture = run->page->handle;
    quads->texel_width = 1.0F / (float)power_of_two_from(run->page->texture->width);
    quads->texel_height = 1.0F / (float)power_of_two_from(run->page->rows);
    quads->colour = (SDL_Color){(Uint8)(run->colour >> 24), (Uint8)(run->colour >> 16),
                                (Uint8)(run->colour >> 8), (Uint8)run->colour};
    kiln_flat_corner corners[KILN_PATCH_QUADS][4];
    for (const kiln_rect *rect = run->rects; rect != NULL; rect = rect->next) {
        kiln_rect_corners(rect, corners[0]);
        add(quads, corners[0]);
    }
    for (const kiln_patch *patch = run->patches; patch != NULL; patch = patch->next) {
        kiln_patch_quads(patch, PIXEL_NUDGE, corners);
        for (uint32_t i = 0; i < KILN_PATCH_QUADS; i++) {
            add(quads, corners[i]);
        }
    }
    flush(quads);
}

/* SDL's software renderer copies upright rectangles exactly, but its triangles are a texel out. */
static bool would_be_distorted(SDL_Renderer *renderer, const kiln_flat_list *list) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || (info.flags & SDL_RENDERER_SOFTWARE) == 0) {
        return false;
    }
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        if (run->patches != NULL || (run->flags & KILN_RUN_FLIPPED) != 0) {
            return true;
        }
    }
    return false;
}

static kiln_status draw_as_one_picture(SDL_Renderer *renderer, const kiln_flat_list *list) {
    uint8_t *rgba = SDL_calloc(list->height, (size_t)list->width * 4);
    if (rgba == NULL) {
        return KILN_NO_ROOM;
    }
    kiln_flat_render(list, rgba, (size_t)list->width * 4);
    SDL_Texture *picture = NULL;
    kiln_status status = make_texture(&picture, renderer, rgba, list->width, list->height);
    SDL_free(rgba);
    if (status == KILN_OK) {
        const SDL_Rect place = {0, 0, (int)list->width, (int)list->height};
        status = SDL_RenderCopy(renderer, picture, NULL, &place) == 0 ? KILN_OK : KILN_UNSUPPORTED;
        SDL_DestroyTexture(picture);
    }
    return status;
}

kiln_status kiln_sdl_draw_flat(SDL_Renderer *renderer, const kiln_flat_list *list) {
    if (would_be_distorted(renderer, list)) {
        return draw_as_one_picture(renderer, list);
    }
    batch quads;
    quads.renderer = renderer;
    quads.has_failed = false;
    quads.quad_count = 0;
    for (const kiln_run *run = list->runs; run != NULL && !quads.has_failed; run = run->next) {
        const kiln_status status =
            run->page->handle == NULL ? upload_page(renderer, run->page) : KILN_OK;
        if (status != KILN_OK) {
            return status;
        }
        draw_run(&quads, run);
    }
    return quads.has_failed ? KILN_UNSUPPORTED : KILN_OK;
}
