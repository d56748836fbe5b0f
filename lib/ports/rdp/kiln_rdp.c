#include "kiln_rdp.h"

#include "kiln_rdp_commands.h"

#define MOST_PIXELS 1023U
#define MOST_FOR_A_RUN 24 /* commands before its first rectangle */
#define CLAMP_BOTH_WAYS 0x80200U

/* The last command of each kind, so that none is sent twice; 0 before the first. */
typedef struct rdp_state {
    uint64_t modes, combiner, colour, tile, tile_size;
    bool is_busy; /* something was drawn since the last syncs */
} rdp_state;

static void put(kiln_rdp_buffer *buffer, kiln_rdp_number number, uint32_t high, uint32_t low) {
    *buffer->next++ = kiln_rdp_command(number, high, low);
}

/* Loading */

static void set_image(kiln_rdp_buffer *buffer, const void *data, uint32_t size, uint32_t width) {
    put(buffer, KILN_RDP_SET_TEXTURE_IMAGE, size << 19 | (width - 1), kiln_rdp_address(data));
}

static void set_loading_tile(kiln_rdp_buffer *buffer, uint32_t size, uint32_t line, uint32_t tmem) {
    put(buffer, KILN_RDP_SYNC_TILE, 0, 0);
    put(buffer, KILN_RDP_SET_TILE, size << 19 | line << 9 | tmem, KILN_RDP_LOADING_TILE << 24);
}

static void load_tlut(kiln_rdp_buffer *buffer, const kiln_page *page) {
    set_image(buffer, page->tlut, KILN_RDP_SIZE_16, 1);
    set_loading_tile(buffer, KILN_RDP_SIZE_4, 0, KILN_RDP_TMEM_TLUT);
    put(buffer, KILN_RDP_LOAD_TLUT, 0,
        KILN_RDP_LOADING_TILE << 24 | kiln_rdp_corner(page->tlut_entries - 1, 0));
}

static void load_texels(kiln_rdp_buffer *buffer, const kiln_page *page) {
    const kiln_mip *mip = page->texture->levels;
    const uint32_t size = kiln_n64_load_size(page->texture);
    const uint32_t width = kiln_n64_load_width(page->texture, mip);
    set_image(buffer, page->texels, size, width);
    if (mip->n64_block != 0) {
        set_loading_tile(buffer, size, 0, 0);
        put(buffer, KILN_RDP_LOAD_BLOCK, 0,
            KILN_RDP_LOADING_TILE << 24 | (width * page->rows - 1) << 12 | mip->n64_dxt);
    } else {
        set_loading_tile(buffer, size, mip->n64_line, 0);
        put(buffer, KILN_RDP_LOAD_TILE, 0,
            KILN_RDP_LOADING_TILE << 24 | kiln_rdp_corner(width - 1, page->rows - 1));
    }
}

/* Modes */

static bool can_copy(const kiln_run *run) {
    const kiln_format format = run->page->texture->format;
    return run->rects != NULL &&
           (run->flags & (KILN_RUN_BLENDED | KILN_RUN_TINTED | KILN_RUN_FLIPPED)) == 0 &&
           (format == KILN_N64_RGBA16 || KILN_FORMAT_IS_INDEXED(format));
}

static uint64_t modes_of(const kiln_run *run, bool copies) {
    uint32_t high = run->page->tlut != NULL ? KILN_RDP_MODE_TLUT : 0;
    uint32_t low = (run->flags & KILN_RUN_CUT_OUT) != 0 ? KILN_RDP_MODE_ALPHA_COMPARE : 0;
    if (copies) {
        high |= KILN_RDP_MODE_COPY;
    } else {
        high |= KILN_RDP_MODE_RGB_TEXELS | KILN_RDP_MODE_NO_DITHER;
        low |= KILN_RDP_MODE_FULL_COVERAGE;
        low |= (run->flags & KILN_RUN_BLENDED) != 0 ? KILN_RDP_MODE_BLEND : 0;
    }
    return kiln_rdp_command(KILN_RDP_SET_OTHER_MODES, high, low);
}

/* Colour and alpha are each (A - B) * C + D, alike in both cycles. The product is divided by 256,
 * so what would be multiplied by 255 is passed as it is. */
static uint64_t combiner_of(uint32_t colour) {
    enum {
        COLOUR_AS_IT_IS_HIGH = 0xFF81FF,
        COLOUR_AS_IT_IS_LOW = 0x8040,
        COLOUR_TIMES_PRIMITIVE_HIGH = 0x118023,
        COLOUR_TIMES_PRIMITIVE_LOW = 0x381C0,
        ALPHA_AS_IT_IS_HIGH = 0x7E00,
        ALPHA_AS_IT_IS_LOW = 0xFC7239,
        ALPHA_TIMES_PRIMITIVE_HIGH = 0x1600,
        ALPHA_TIMES_PRIMITIVE_LOW = 0x2C7E3F
    };
    const uint32_t no_b = 0xFF000000U;
    const bool is_white = colour >> 8 == 0xFFFFFF;
    const bool is_opaque = (colour & 0xFF) == 0xFF;
    return kiln_rdp_command(
        KILN_RDP_SET_COMBINE,
        (uint32_t)(is_white ? COLOUR_AS_IT_IS_HIGH : COLOUR_TIMES_PRIMITIVE_HIGH) |
            (is_opaque ? ALPHA_AS_IT_IS_HIGH : ALPHA_TIMES_PRIMITIVE_HIGH),
        no_b | (is_white ? COLOUR_AS_IT_IS_LOW : COLOUR_TIMES_PRIMITIVE_LOW) |
            (is_opaque ? ALPHA_AS_IT_IS_LOW : ALPHA_TIMES_PRIMITIVE_LOW));
}

static void sync_pipe(kiln_rdp_buffer *buffer, rdp_state *state) {
    if (state->is_busy) {
        put(buffer, KILN_RDP_SYNC_PIPE, 0, 0);
        state->is_busy = false;
    }
}

static void change(kiln_rdp_buffer *buffer, rdp_state *state, uint64_t *last, uint64_t command) {
    if (*last != command) {
        sync_pipe(buffer, state);
        *buffer->next++ = *last = command;
    }
}

static void set_drawing_tile(kiln_rdp_buffer *buffer, rdp_state *state, const kiln_page *page,
                             bool is_synced) {
    const kiln_texture *texture = page->texture;
    const uint64_t tile = kiln_rdp_command(
        KILN_RDP_SET_TILE, kiln_format_code(texture) << 19 | texture->levels->n64_line << 9,
        (uint32_t)page->bank << 20 | CLAMP_BOTH_WAYS);
    const uint64_t size = kiln_rdp_command(KILN_RDP_SET_TILE_SIZE, 0,
                                           kiln_rdp_corner(texture->width - 1, page->rows - 1));
    if (tile != state->tile || size != state->tile_size) {
        if (!is_synced) {
            put(buffer, KILN_RDP_SYNC_TILE, 0, 0);
        }
        *buffer->next++ = state->tile = tile;
        *buffer->next++ = state->tile_size = size;
    }
}

static void start_run(kiln_rdp_buffer *buffer, rdp_state *state, const kiln_run *run, bool copies) {
    const kiln_page *page = run->page;
    const bool loads_tlut = (run->flags & KILN_RUN_TLUT) != 0 && page->tlut != NULL;
    const bool loads_texels = (run->flags & KILN_RUN_UPLOAD) != 0;
    kiln_rdp_need(buffer, MOST_FOR_A_RUN);
    if (loads_tlut || loads_texels) {
        sync_pipe(buffer, state);
        put(buffer, KILN_RDP_SYNC_LOAD, 0, 0);
    }
    change(buffer, state, &state->modes, modes_of(run, copies));
    if (loads_tlut) {
        load_tlut(buffer, page);
    }
    if (loads_texels) {
        load_texels(buffer, page);
    }
    set_drawing_tile(buffer, state, page, loads_tlut || loads_texels);
    if (!copies) {
        change(buffer, state, &state->combiner, combiner_of(run->colour));
    }
    if ((run->flags & KILN_RUN_TINTED) != 0) {
        change(buffer, state, &state->colour,
               kiln_rdp_command(KILN_RDP_SET_PRIMITIVE_COLOUR, 0, run->colour));
    }
    state->is_busy = true;
}

/* Rectangles */

/* Texel coordinates have five bits of fraction. */
static uint32_t texel(uint32_t s, uint32_t t) {
    return (s << 16 | t) << 5;
}

/* Most of a frame's time is spent here. In copy mode a rectangle includes its far edges. */
static void draw_upright(kiln_rdp_buffer *buffer, const kiln_rect *rect, bool copies) {
    const uint32_t number = (uint32_t)KILN_RDP_TEXTURE_RECTANGLE << 24;
    const uint32_t start = copies ? number - kiln_rdp_corner(1, 1) : number;
    const uint64_t steps = (copies ? 4U : 1U) * KILN_RDP_ONE_TEXEL << 16 | KILN_RDP_ONE_TEXEL;
    while (rect != NULL) {
        kiln_rdp_need(buffer, 2);
        uint64_t *next = buffer->next;
        const uint64_t *last = buffer->end - 2;
        do {
            const uint32_t top_left = kiln_rdp_corner(rect->x, rect->y);
            next[0] = kiln_rdp_words(start + top_left + kiln_rdp_corner(rect->width, rect->height),
                                     top_left);
            next[1] = (uint64_t)texel(rect->u, rect->v) << 32 | steps;
            next += 2;
            rect = rect->next;
        } while (rect != NULL && next <= last);
        buffer->next = next;
    }
}

static void draw_flipped(kiln_rdp_buffer *buffer, const kiln_rect *rect) {
    const uint32_t forwards = KILN_RDP_ONE_TEXEL;
    const uint32_t backwards = 0x10000 - KILN_RDP_ONE_TEXEL;
    for (; rect != NULL; rect = rect->next) {
        const bool mirrors_x = (rect->flips & KILN_FLIP_X) != 0;
        const bool mirrors_y = (rect->flips & KILN_FLIP_Y) != 0;
        const uint32_t across = mirrors_x ? rect->width - 1U : 0;
        const uint32_t down = mirrors_y ? rect->height - 1U : 0;
        const uint32_t step_x = mirrors_x ? backwards : forwards;
        const uint32_t step_y = mirrors_y ? backwards : forwards;
        const uint32_t top_left = kiln_rdp_corner(rect->x, rect->y);
        const uint32_t bottom_right = top_left + kiln_rdp_corner(rect->width, rect->height);
        kiln_rdp_need(buffer, 2);
        if ((rect->flips & KILN_FLIP_DIAGONAL) != 0) {
            put(buffer, KILN_RDP_TEXTURE_RECTANGLE_FLIP, bottom_right, top_left);
            *buffer->next++ =
                kiln_rdp_words(texel(rect->u + down, rect->v + across), step_y << 16 | step_x);
        } else {
            put(buffer, KILN_RDP_TEXTURE_RECTANGLE, bottom_right, top_left);
            *buffer->next++ =
                kiln_rdp_words(texel(rect->u + across, rect->v + down), step_x << 16 | step_y);
        }
    }
}

static void sync_all(kiln_rdp_buffer *buffer) {
    kiln_rdp_need(buffer, 4);
    put(buffer, KILN_RDP_SYNC_PIPE, 0, 0);
    put(buffer, KILN_RDP_SYNC_TILE, 0, 0);
    put(buffer, KILN_RDP_SYNC_LOAD, 0, 0);
}

kiln_status kiln_rdp_encode_flat(kiln_rdp_buffer *buffer, const kiln_flat_list *list,
                                 bool may_copy) {
    if (list->width > MOST_PIXELS || list->height > MOST_PIXELS) {
        return KILN_UNSUPPORTED;
    }
    kiln_status status = KILN_OK;
    rdp_state state = {0, 0, 0, 0, 0, false};
    sync_all(buffer);
    put(buffer, KILN_RDP_SET_BLEND_COLOUR, 0, 1); /* the least alpha that is drawn */
    for (const kiln_run *run = list->runs; run != NULL; run = run->next) {
        if (KILN_FORMAT_PLATFORM(run->page->texture->format) != KILN_PLATFORM_N64) {
            status = KILN_UNSUPPORTED;
            continue;
        }
        const bool copies = may_copy && can_copy(run);
        start_run(buffer, &state, run, copies);
        if ((run->flags & KILN_RUN_FLIPPED) != 0) {
            draw_flipped(buffer, run->rects);
        } else {
            draw_upright(buffer, run->rects, copies);
        }
        for (const kiln_patch *patch = run->patches; patch != NULL; patch = patch->next) {
            kiln_rdp_encode_patch(buffer, patch, list->width, list->height);
            state.tile_size = 0;
        }
    }
    sync_all(buffer);
    return status;
}
