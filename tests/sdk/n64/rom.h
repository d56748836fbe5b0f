/* What the test programs share. They judge nothing: the host reads their log and their frames. */
#ifndef ROM_H
#define ROM_H

#include <libdragon.h>

#include "kiln_core.h"

/* Starts the log, DragonFS and rdpq. The validator runs unless the ROM has a file named "timed".
 * Returns whether it has. */
bool rom_start(void);
_Noreturn void rom_finish(void);

const void *read_file(const char *name, size_t *size);

/* Has the host keep the surface as "KIND-NUMBER", once the RDP has drawn it. */
void rom_save(const char *kind, uint32_t number, const surface_t *surface);

/* Of the CPU, as the emulator counts them. */
static inline uint32_t rom_cycles(void) {
    return (uint32_t)TICKS_READ() * 2;
}

/* For the benchmark: the cycles that a shot's list took to make and to submit, and its size. */
void rom_report_time(uint32_t shot, uint32_t making, uint32_t submitting, uint32_t items,
                     uint32_t uploads);

/* By the CPU, since MAME's fill mode misses a surface's last column. */
void rom_clear(const surface_t *surface, uint32_t colour);

#define REQUIRE(call) rom_require(call, #call)
void rom_require(kiln_status status, const char *call);

#endif
