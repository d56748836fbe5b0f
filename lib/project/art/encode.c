/* Books become textures. Their colours are already the console's, so this only stores them. */
#include <string.h>

#include "base/endian.h"
#include "base/parallel.h"
#include "project/art/stamps.h"
#include "project/art/tlut.h"
#include "texture/containers/container.h"
#include "texture/encoders/encoder.h"
#include "texture/shrink/shrink.h"

enum {
    MOST_OPEN_TLUTS = 4
};

typedef struct binder {
    job_t *job; /* the book's own */
    const gallery_t *gallery;
    const book_t *book;
    texture_t texture;
    LIST(tlut_t) tluts;
} binder_t;

static stamp_t *stamp_at(const binder_t *binder, const page_t *page, uint32_t index) {
    return &binder->gallery->stamps.items[page->stamps[index]];
}

static bool add_colours(binder_t *binder, const page_t *page, size_t index) {
    tlut_t trial = binder->tluts.items[index];
    for (uint32_t i = 0; i < page->stamp_count; i++) {
        stamp_t *stamp = stamp_at(binder, page, i);
        const uint32_t bank = tlut_add(&trial, stamp);
        if (bank == KILN_NO_INDEX) {
            return false;
        }
        stamp->palette = (uint32_t)index * trial.most_banks + bank;
    }
    binder->tluts.items[index] = trial;
    return true;
}

/* A page shares an earlier one's palettes if it can. An empty TLUT always holds it. */
static void choose_palettes(binder_t *binder, const page_t *page) {
    const size_t count = binder->tluts.count;
    for (size_t i = count > MOST_OPEN_TLUTS ? count - MOST_OPEN_TLUTS : 0; i < count; i++) {
        if (add_colours(binder, page, i)) {
            return;
        }
    }
    tlut_start(LIST_PUSH(&binder->job->arena, &binder->tluts), page->kind);
    add_colours(binder, page, count);
}

static rgba_t colour_of(uint32_t key) {
    return (rgba_t){(uint8_t)key, (uint8_t)(key >> 8), (uint8_t)(key >> 16), (uint8_t)(key >> 24)};
}

static void store_palettes(binder_t *binder) {
    texture_t *texture = &binder->texture;
    const tlut_t *last = &binder->tluts.items[binder->tluts.count - 1];
    texture->palette_format = stamp_direct_format(binder->gallery->platform);
    const size_t entry_bytes = format_bits(texture->palette_format) / 8;
    texture->palette_count =
        (uint32_t)(binder->tluts.count - 1) * last->most_banks + last->bank_count;
    texture->palette_bytes = last->entries * (uint32_t)entry_bytes;
    uint8_t *bytes =
        arena_alloc(&binder->job->arena, texture->palette_count, texture->palette_bytes);
    texture->palettes = bytes;
    for (uint32_t i = 0; i < texture->palette_count; i++) {
        const tlut_t *tlut = &binder->tluts.items[i / last->most_banks];
        const uint32_t bank = i % last->most_banks;
        const uint32_t count = bank < tlut->bank_count ? tlut->counts[bank] : 0;
        for (uint32_t j = 0; j < count; j++) {
            const rgba_t colour = colour_of(tlut_bank(tlut, bank)[j]);
            uint8_t *entry = bytes + (size_t)i * texture->palette_bytes + j * entry_bytes;
            if (entry_bytes == sizeof colour) {
                memcpy(entry, &colour, sizeof colour);
            } else {
                store_be16(entry, (uint16_t)format_pack(texture->palette_format, colour));
            }
        }
        texture->palette_colours =
            count > texture->palette_colours ? count : texture->palette_colours;
    }
}

static uint16_t value_of(const binder_t *binder, const stamp_t *stamp, rgba_t colour) {
    if (binder->tluts.count == 0) {
        return (uint16_t)format_pack(binder->texture.format, colour);
    }
    const uint32_t banks = binder->tluts.items[0].most_banks;
    const tlut_t *tlut = &binder->tluts.items[stamp->palette / banks];
    const uint32_t *colours = tlut_bank(tlut, stamp->palette % banks);
    uint32_t first = 0;
    for (uint32_t count = tlut->counts[stamp->palette % banks]; count > 1; count -= count / 2) {
        first += colours[first + count / 2] <= colour_key(colour) ? count / 2 : 0;
    }
    return (uint16_t)first;
}

static void paint_values(const binder_t *binder, const stamp_t *stamp, uint16_t *values,
                         size_t width) {
    enum {
        RECENT_BITS = 6
    };
    const rgba_t *pixel = stamp->image.pixels;
    uint32_t recent_keys[1 << RECENT_BITS];
    uint16_t recent_values[1 << RECENT_BITS];
    const uint16_t first_value = value_of(binder, stamp, *pixel);
    for (size_t i = 0; i < COUNT_OF(recent_keys); i++) {
        recent_keys[i] = colour_key(*pixel);
        recent_values[i] = first_value;
    }
    for (uint32_t y = 0; y < stamp->image.height; y++) {
        uint16_t *row = values + (stamp->v + y) * width + stamp->u;
        for (uint32_t x = 0; x < stamp->image.width; x++, pixel++) {
            const uint32_t slot = colour_hash(*pixel, RECENT_BITS);
            if (recent_keys[slot] != colour_key(*pixel)) {
                recent_keys[slot] = colour_key(*pixel);
                recent_values[slot] = value_of(binder, stamp, *pixel);
            }
            row[x] = recent_values[slot];
        }
    }
}

static void paint_pixels(const stamp_t *stamp, const image_t *page) {
    for (uint32_t y = 0; y < stamp->image.height; y++) {
        memcpy(image_row(page, stamp->v + y) + stamp->u, image_row(&stamp->image, y),
               stamp->image.width * sizeof(rgba_t));
    }
}

static void store_page(const binder_t *binder, const page_t *page, uint8_t *texels) {
    arena_t *arena = &binder->job->arena;
    const arena_mark_t mark = arena_mark(arena);
    const texel_format_t *format = binder->texture.format;
    const kiln_mip *level = &binder->texture.levels[0];
    encoding_t encoding = {.format = format,
                           .image = {level->width, level->height, NULL},
                           .row_bytes = level->row_bytes};
    if (format->compressed || format_bits(format) > 16) {
        encoding.image = image_new(arena, level->width, level->height);
        for (uint32_t i = 0; i < page->stamp_count; i++) {
            paint_pixels(stamp_at(binder, page, i), &encoding.image);
        }
        format->encode(binder->job, &encoding, texels);
    } else {
        uint16_t *values = ARENA_NEW(arena, uint16_t, image_area(&encoding.image));
        for (uint32_t i = 0; i < page->stamp_count; i++) {
            paint_values(binder, stamp_at(binder, page, i), values, level->width);
        }
        encoder_store(&encoding, values, texels);
    }
    arena_release(arena, mark);
}

typedef struct bindery {
    const gallery_t *gallery;
    art_texture_t *textures;
} bindery_t;

static void encode_book(job_t *job, size_t index, void *context) {
    const bindery_t *bindery = context;
    art_texture_t *made = &bindery->textures[index];
    const book_t *book = &bindery->gallery->books.items[index];
    binder_t binder = {.job = job, .gallery = bindery->gallery, .book = book};
    texture_t *texture = &binder.texture;
    *texture = (texture_t){
        .path = made->name,
        .format = made->format,
        .source = {made->width, made->height * made->page_count, 1, 0, 0},
        .level_count = 1,
        .tile_count = made->page_count,
    };
    texture_lay_out(texture, made->width, made->height);
    kiln_tile_record *tiles = ARENA_NEW(&job->arena, kiln_tile_record, texture->tile_count);
    uint8_t *texels = arena_alloc(&job->arena, texture->tile_count, texture->tile_bytes);
    texture->tiles = tiles;
    texture->texels = texels;
    for (size_t i = 0; i < book->pages.count && format_is_indexed(made->format); i++) {
        choose_palettes(&binder, book->pages.items[i]);
    }
    if (binder.tluts.count != 0) {
        store_palettes(&binder);
    }
    made->palette_count = texture->palette_count;
    for (size_t i = 0; i < book->pages.count; i++) {
        const page_t *page = book->pages.items[i];
        for (uint32_t j = 0; j < page->stamp_count; j++) {
            stamp_at(&binder, page, j)->texture = (uint32_t)index;
            stamp_at(&binder, page, j)->tile = (uint32_t)i;
        }
        tiles[i].palette = stamp_at(&binder, page, 0)->palette;
        store_page(&binder, page, texels + i * texture->tile_bytes);
    }
    if (book->pages.items[0]->kind.is_shrunk) {
        const shrink_options_t shrinking = {.amount = bindery->gallery->request->shrink,
                                            .keeps_palettes = true};
        texture_shrink(job, texture, NULL, &shrinking);
    }
    const container_options_t options = {.target = bindery->gallery->request->target};
    tex_container.write(job, texture, &options, made->name);
}

static art_texture_t plan_texture(arena_t *arena, const book_t *book, size_t index) {
    art_texture_t texture = {.name = text_format(arena, "kiln/pages-%zu.tex", index),
                             .format = book->pages.items[0]->kind.format,
                             .width = book->pages.items[0]->size.width,
                             .page_count = (uint32_t)book->pages.count};
    for (size_t i = 0; i < book->pages.count; i++) {
        const uint32_t rows = book->pages.items[i]->size.height;
        texture.height = rows > texture.height ? rows : texture.height;
    }
    return texture;
}

bool gallery_encode(gallery_t *gallery, art_texture_list_t *textures) {
    job_t *job = gallery->job;
    for (size_t i = 0; i < gallery->books.count; i++) {
        *LIST_PUSH(&job->arena, textures) = plan_texture(&job->arena, &gallery->books.items[i], i);
    }
    /* The container queues each file, and here they are taken back for the pack. */
    const size_t first_output = job->outputs.count;
    const bool succeeded =
        parallel_jobs(job, textures->count, encode_book, &(bindery_t){gallery, textures->items});
    for (size_t i = 0; i < textures->count && succeeded; i++) {
        textures->items[i].file = job->outputs.items[first_output + i].bytes;
    }
    job->outputs.count = first_output;
    return succeeded;
}
