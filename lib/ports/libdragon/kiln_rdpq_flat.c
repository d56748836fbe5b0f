/* A call to rdpq for each rectangle would take most of a frame's budget. So the commands are
 * written straight to uncached memory, and rdpq is given them at once.
 */
#include "kiln_rdpq.h"

#define CACHE_LINE 16U

/* Two for the rectangle, and its share of the runs' uploads and modes. */
#define COMMANDS_A_RECTANGLE 3

size_t kiln_rdpq_bytes(uint32_t rectangles) {
    return 2 * ((size_t)rectangles * COMMANDS_A_RECTANGLE + KILN_RDP_LEAST_ROOM) * sizeof(uint64_t);
}

/* Called from the RDP's interrupt. */
static void release(void *is_read) {
    *(volatile bool *)is_read = false;
}

static void take_half(kiln_rdpq *port) {
    port->half ^= 1;
    if (port->is_read[port->half]) {
        rspq_flush();
        RSP_WAIT_LOOP(1000) {
            if (!port->is_read[port->half]) {
                break;
            }
        }
    }
    port->buffer.next = port->halves[port->half];
    port->buffer.end = port->buffer.next + port->half_commands;
}

static void send_half(kiln_rdpq *port) {
    uint64_t *start = port->halves[port->half];
    MEMORY_BARRIER();
    port->is_read[port->half] = true;
    rdpq_exec(start, (int)((size_t)(port->buffer.next - start) * sizeof *start));
    rdpq_sync_full(release, (void *)&port->is_read[port->half]);
}

static void drain(kiln_rdp_buffer *buffer) {
    kiln_rdpq *port = (kiln_rdpq *)buffer;
    send_half(port);
    take_half(port);
}

kiln_status kiln_rdpq_init(kiln_rdpq *port, void *memory, size_t size) {
    *port = (kiln_rdpq){.buffer.drain = drain};
    if (memory == NULL || size < kiln_rdpq_bytes(0)) {
        return KILN_NO_ROOM;
    }
    if ((uintptr_t)memory % CACHE_LINE != 0) {
        return KILN_MISALIGNED;
    }
    size -= size % CACHE_LINE;
    data_cache_hit_writeback_invalidate(memory, size);
    port->half_commands = size / 2 / sizeof(uint64_t);
    port->halves[0] = UncachedAddr(memory);
    port->halves[1] = port->halves[0] + port->half_commands;
    return KILN_OK;
}

kiln_status kiln_rdpq_draw_flat(kiln_rdpq *port, const surface_t *screen,
                                const kiln_flat_list *list) {
    if (port->half_commands == 0) {
        return KILN_NO_ROOM;
    }
    if (list->runs == NULL) {
        return KILN_OK;
    }
    const bool may_copy = surface_get_format(screen) == FMT_RGBA16 &&
                          screen->width >= list->width && !port->is_scissored;

    take_half(port);
    const kiln_status status = kiln_rdp_encode_flat(&port->buffer, list, may_copy);
    if (port->buffer.next != port->halves[port->half]) {
        send_half(port);
    }
    /* rdpq does not know that its mode was replaced. This makes it send that again. */
    rdpq_mode_push();
    rdpq_mode_pop();
    return status;
}
