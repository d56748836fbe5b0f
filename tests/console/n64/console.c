/* Feeds the RDP. Every number about a texture comes from the loader. */
#include "console.h"

#include "rdp.h"
#include "report.h"

enum {
    FORMAT_RGBA = 0,
    CACHE_LINE = 16,
    MAILBOX_BYTES = 2 * 1024 * 1024 - 4
};

extern volatile struct {
    uint32_t length;
    char text[MAILBOX_BYTES];
} mailbox;

static _Alignas(64) uint32_t screen[SCREEN_HEIGHT][SCREEN_WIDTH];
static _Alignas(CACHE_LINE) uint64_t list[512];
static uint32_t list_length;

void console_start(void) {
    mailbox.length = 0;
    DP_STATUS = DP_CLEAR_XBUS | DP_CLEAR_FREEZE | DP_CLEAR_FLUSH;
}

void console_print(char character) {
    while (mailbox.length == MAILBOX_BYTES) { /* until report.lua empties it */
    }
    const uint32_t length = mailbox.length;
    mailbox.text[length] = character;
    mailbox.length = length + 1;
}

void console_flush(const void *data, size_t size) {
    for (size_t i = 0; i < size; i += CACHE_LINE) {
        __asm__ volatile("cache 0x19, 0(%0)" : : "r"((const uint8_t *)data + i) : "memory");
    }
}

uint32_t console_pixel(uint32_t x, uint32_t y) {
    return REGISTER(UNCACHED(&screen[y][x])) >> 8;
}

/* Commands */

static void command(kiln_rdp_number number, uint32_t high, uint32_t low) {
    list[list_length++] = kiln_rdp_command(number, high, low);
}

void rdp_run(uint64_t *start, uint64_t *end) {
    *end++ = kiln_rdp_command(KILN_RDP_SYNC_FULL, 0, 0);
    console_flush(start, (size_t)(end - start) * sizeof *start);
    DP_START = kiln_rdp_address(start);
    DP_END = kiln_rdp_address(end);
    while ((MI_INTERRUPT & MI_INTERRUPT_DP) == 0) {
    }
    MI_MODE = MI_CLEAR_DP;
}

static void run_list(void) {
    rdp_run(list, list + list_length);
    list_length = 0;
}

static void set_texture_image(const void *data, uint32_t size, uint32_t width) {
    report("address");
    report_number(kiln_rdp_address(data));
    command(KILN_RDP_SET_TEXTURE_IMAGE, size << 19 | (width - 1), kiln_rdp_address(data));
}

static void set_tile(uint32_t descriptor, uint32_t format, uint32_t size, uint32_t line,
                     uint32_t tmem, uint32_t bank) {
    command(KILN_RDP_SYNC_TILE, 0, 0);
    command(KILN_RDP_SET_TILE, format << 21 | size << 19 | line << 9 | tmem,
            descriptor << 24 | bank << 20);
}

static void set_combine(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    command(KILN_RDP_SYNC_PIPE, 0, 0);
    command(KILN_RDP_SET_COMBINE, a << 20 | c << 15 | a << 5 | c | OPAQUE_HIGH,
            b << 28 | b << 24 | d << 15 | d << 6 | OPAQUE_LOW);
}

/* The product is divided by 256, and MAME's input "one" is 255. So multiply by 255 - -1. */
static void set_alpha_as_grey(void) {
    set_combine(A_PRIMITIVE, B_K4, C_TEXEL_ALPHA, D_ZERO);
    command(KILN_RDP_SET_PRIMITIVE_COLOUR, 0, 0xFFFFFFFF);
    command(KILN_RDP_SET_CONVERT, 0, K4_MINUS_ONE);
}

/* Loading */

static void load_tlut(kiln_n64_tlut tlut) {
    report("tlut");
    report_number(kiln_rdp_address(tlut.entries));
    report_number(tlut.count);
    set_texture_image(tlut.entries, KILN_RDP_SIZE_16, 1);
    set_tile(KILN_RDP_LOADING_TILE, FORMAT_RGBA, KILN_RDP_SIZE_4, 0, KILN_RDP_TMEM_TLUT, 0);
    command(KILN_RDP_SYNC_LOAD, 0, 0);
    command(KILN_RDP_LOAD_TLUT, 0,
            KILN_RDP_LOADING_TILE << 24 | kiln_rdp_corner(tlut.count - 1, 0));
}

static void load_rows(const kiln_texture *texture, const kiln_mip *mip, const void *texels,
                      uint32_t rows) {
    const uint32_t size = kiln_n64_load_size(texture);
    const uint32_t width = kiln_n64_load_width(texture, mip);
    set_texture_image(texels, size, width);
    command(KILN_RDP_SYNC_LOAD, 0, 0);
    if (mip->n64_block != 0) {
        report("load_block");
        set_tile(KILN_RDP_LOADING_TILE, FORMAT_RGBA, size, 0, mip->n64_tmem, 0);
        command(KILN_RDP_LOAD_BLOCK, 0,
                KILN_RDP_LOADING_TILE << 24 | (mip->n64_block - 1) << 12 | mip->n64_dxt);
    } else {
        report("load_tile");
        set_tile(KILN_RDP_LOADING_TILE, FORMAT_RGBA, size, mip->n64_line, mip->n64_tmem, 0);
        command(KILN_RDP_LOAD_TILE, 0,
                KILN_RDP_LOADING_TILE << 24 | kiln_rdp_corner(width - 1, rows - 1));
    }
}

/* Drawing */

static void draw_rectangle(uint32_t descriptor, uint32_t left, uint32_t top, uint32_t width,
                           uint32_t height) {
    command(KILN_RDP_TEXTURE_RECTANGLE, kiln_rdp_corner(left + width, top + height),
            descriptor << 24 | kiln_rdp_corner(left, top));
    list[list_length++] = kiln_rdp_words(0, KILN_RDP_ONE_TEXEL << 16 | KILN_RDP_ONE_TEXEL);
}

/* Draws the rows that are in TMEM. Level n has descriptor n, as the RDP's mipmapping needs. */
static void draw_rows(const kiln_texture *texture, uint32_t tile, uint32_t level, uint32_t top,
                      uint32_t rows) {
    const kiln_mip *mip = &texture->levels[level];
    set_tile(level, kiln_n64_format(texture), kiln_n64_size(texture), mip->n64_line, mip->n64_tmem,
             kiln_n64_bank(texture, tile));
    command(KILN_RDP_SET_TILE_SIZE, 0, level << 24 | kiln_rdp_corner(mip->width - 1, rows - 1));

    set_combine(A_ZERO, B_ZERO, C_ZERO, D_TEXEL);
    draw_rectangle(level, 0, top, mip->width, rows);
    set_alpha_as_grey();
    draw_rectangle(level, mip->width, top, mip->width, rows);
    run_list();
}

/* The whole chain is loaded before one level is drawn, so levels that overlapped would show. */
static void draw_tile(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    for (uint32_t i = 0; i < texture->level_count; i++) {
        const kiln_mip *mip = &texture->levels[i];
        load_rows(texture, mip, kiln_texels(texture, tile, i), mip->height);
    }
    draw_rows(texture, tile, level, 0, texture->levels[level].height);
}

static void draw_in_strips(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    const kiln_mip *mip = &texture->levels[level];
    const uint8_t *texels = kiln_texels(texture, tile, level);
    const uint32_t most = kiln_n64_load_rows(texture, mip);
    for (uint32_t top = 0; top < mip->height; top += most) {
        const uint32_t rows = mip->height - top < most ? mip->height - top : most;
        load_rows(texture, mip, texels + top * mip->row_bytes, rows);
        draw_rows(texture, tile, level, top, rows);
    }
}

void console_draw(const kiln_texture *texture, uint32_t tile, uint32_t level) {
    const kiln_n64_tlut tlut = kiln_n64_tlut_of(texture, tile);
    command(KILN_RDP_SET_COLOUR_IMAGE, KILN_RDP_SIZE_32 << 19 | (SCREEN_WIDTH - 1),
            kiln_rdp_address(screen));
    command(KILN_RDP_SET_SCISSOR, 0, kiln_rdp_corner(SCREEN_WIDTH, SCREEN_HEIGHT));
    command(KILN_RDP_SET_OTHER_MODES,
            KILN_RDP_MODE_RGB_TEXELS | KILN_RDP_MODE_NO_DITHER |
                (tlut.entries != NULL ? KILN_RDP_MODE_TLUT : 0),
            BLEND_REPLACE);

    /* Tiles are drawn in order, so the TLUT still holds what the one before needed. */
    const bool is_loaded = tile != 0 && kiln_n64_tlut_of(texture, tile - 1).entries == tlut.entries;
    if (tlut.entries != NULL && !is_loaded) {
        load_tlut(tlut);
    }
    if (kiln_n64_load_rows(texture, &texture->levels[0]) == texture->height) {
        draw_tile(texture, tile, level);
    } else {
        draw_in_strips(texture, tile, level);
    }
}

bool console_draw_frame(const void *rgba, uint32_t width, uint32_t height, size_t pitch) {
    (void)rgba;
    (void)width;
    (void)height;
    (void)pitch;
    return false;
}
