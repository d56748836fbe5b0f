/* The log, the cache and the pipe to GX, for programs that have no SDK. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stddef.h>

#include "gx.h"

#define CACHE_LINE 32

static inline void exi_write(uint32_t data, uint32_t bytes) {
    EXI_DATA = data;
    EXI_CONTROL = (bytes - 1) << 4 | EXI_WRITE | EXI_BUSY;
    while ((EXI_CONTROL & EXI_BUSY) != 0) {
    }
}

static inline void start_log(void) {
    EXI_SELECT = EXI_DEVICE_1_AT_8_MHZ;
    exi_write(EXI_WRITE_TO_UART, 4);
}

static inline void flush_cache(const void *data, size_t size) {
    for (size_t i = 0; i < size; i += CACHE_LINE) {
        __asm__ volatile("dcbf 0, %0" : : "r"((const uint8_t *)data + i) : "memory");
    }
    __asm__ volatile("sync");
}

/* Commands */

static inline void set_cp(cp_register_t number, uint32_t value) {
    REGISTER_8(PIPE) = COMMAND_SET_CP;
    REGISTER_8(PIPE) = (uint8_t)number;
    REGISTER_32(PIPE) = value;
}

static inline void set_bp(bp_register_t number, uint32_t value) {
    REGISTER_8(PIPE) = COMMAND_SET_BP;
    REGISTER_32(PIPE) = (uint32_t)number << 24 | value;
}

static inline void set_xf(xf_register_t number, uint32_t value) {
    REGISTER_8(PIPE) = COMMAND_SET_XF;
    REGISTER_32(PIPE) = number;
    REGISTER_32(PIPE) = value;
}

static inline void set_xf_floats(xf_register_t first, const float *values, uint32_t count) {
    REGISTER_8(PIPE) = COMMAND_SET_XF;
    REGISTER_32(PIPE) = (count - 1) << 16 | first;
    for (uint32_t i = 0; i < count; i++) {
        REGISTER_FLOAT(PIPE) = values[i];
    }
}

static inline void wait_until_drawn(void) {
    PE_INTERRUPT = PE_ENABLE_AND_CLEAR_FINISH;
    set_bp(BP_DRAW_DONE, DRAW_DONE_INTERRUPT);
    for (uint32_t i = 0; i < 32; i++) { /* the pipe sends 32 bytes at a time */
        REGISTER_8(PIPE) = COMMAND_NOTHING;
    }
    while ((PI_INTERRUPT & PI_FINISHED) == 0) {
    }
}

static inline void set_halves(uint32_t address, uint32_t value) {
    REGISTER_16(address) = (uint16_t)value;
    REGISTER_16(address + 2) = (uint16_t)(value >> 16);
}

static inline void start_fifo(void) {
    static _Alignas(32) uint8_t fifo[64 * 1024];
    const uint32_t base = PHYSICAL(fifo);
    const uint32_t end = base + sizeof fifo - 32;
    set_halves(FIFO_BASE, base);
    set_halves(FIFO_END, end);
    set_halves(FIFO_HIGH_MARK, sizeof fifo * 3 / 4);
    set_halves(FIFO_LOW_MARK, sizeof fifo / 4);
    set_halves(FIFO_DISTANCE, 0);
    set_halves(FIFO_WRITE_POINTER, base);
    set_halves(FIFO_READ_POINTER, base);
    PI_FIFO_BASE = base;
    PI_FIFO_END = end;
    PI_FIFO_WRITE_POINTER = base;
    FIFO_CONTROL = FIFO_READ_AND_LINK;
}

#endif
