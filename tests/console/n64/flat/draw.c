/* Hands the port's commands to the RDP, and counts the loads among them. */
#include "../rdp.h"
#include "console.h"
#include "flat_console.h"

enum {
    MOST_COMMANDS = 4096
};

static _Alignas(64) uint32_t screen[FLAT_WIDTH * FLAT_HEIGHT];
static _Alignas(16) uint64_t commands[MOST_COMMANDS + 1];
static bool is_deep;
static flat_loads_t *counted;

static uint32_t length_of(uint32_t number) {
    if (number == KILN_RDP_TEXTURE_TRIANGLE) {
        return 12;
    }
    return number == KILN_RDP_TEXTURE_RECTANGLE || number == KILN_RDP_TEXTURE_RECTANGLE_FLIP ? 2
                                                                                             : 1;
}

static void drain(kiln_rdp_buffer *buffer) {
    for (const uint64_t *at = commands; at < buffer->next; at += length_of((uint32_t)(*at >> 56))) {
        counted->texels += *at >> 56 == KILN_RDP_LOAD_BLOCK || *at >> 56 == KILN_RDP_LOAD_TILE;
        counted->palettes += *at >> 56 == KILN_RDP_LOAD_TLUT;
    }
    rdp_run(commands, buffer->next);
    buffer->next = commands;
}

static void clear(void) {
    const uint32_t colour = FLAT_BACKGROUND;
    const uint32_t half = (colour >> 16 & 0xF800) | (colour >> 13 & 0x7C0) | (colour >> 10 & 0x3F);
    for (uint32_t i = 0; i < FLAT_WIDTH * FLAT_HEIGHT; i++) {
        REGISTER(UNCACHED(&screen[i])) = is_deep ? colour : half << 16 | half;
    }
}

kiln_status console_draw_flat(const kiln_flat_list *list, uint32_t flags, flat_loads_t *loads) {
    const uint32_t room = (flags & FLAT_LITTLE_MEMORY) != 0 ? KILN_RDP_LEAST_ROOM : MOST_COMMANDS;
    kiln_rdp_buffer buffer = {commands, commands + room, drain};
    is_deep = (flags & FLAT_DEEP) != 0;
    counted = loads;
    clear();
    const uint32_t size = is_deep ? KILN_RDP_SIZE_32 : KILN_RDP_SIZE_16;
    *buffer.next++ = kiln_rdp_command(KILN_RDP_SET_COLOUR_IMAGE, size << 19 | (FLAT_WIDTH - 1),
                                      kiln_rdp_address(screen));
    *buffer.next++ =
        kiln_rdp_command(KILN_RDP_SET_SCISSOR, 0, kiln_rdp_corner(FLAT_WIDTH, FLAT_HEIGHT));
    const kiln_status status = kiln_rdp_encode_flat(&buffer, list, !is_deep);
    drain(&buffer);
    return status;
}

uint32_t console_flat_pixel(uint32_t x, uint32_t y) {
    const uint32_t at = y * FLAT_WIDTH + x;
    if (is_deep) {
        return REGISTER(UNCACHED(&screen[at])) >> 8;
    }
    const uint32_t half = REGISTER(UNCACHED(&screen[at / 2])) >> (at % 2 == 0 ? 16 : 0);
    const uint32_t tops = (half & 0xF800) << 8 | (half & 0x7C0) << 5 | (half & 0x3E) << 2;
    return tops | (tops >> 5 & 0x070707);
}
