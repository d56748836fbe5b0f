/* The RDP validator runs unless the frames are being timed. */
#include <libdragon.h>
#include <unistd.h>

#include "probe.h"
#include "probe_plan.h"

#define STACK_BYTES 0x10000 /* that libdragon keeps at the top of memory */

void __real_rdpq_init(void);
void __real_rdpq_detach_show(void);

uint32_t probe_cycles(void) {
    return (uint32_t)TICKS_READ() * 2;
}

uint32_t probe_memory(void) {
    return PhysicalAddr(sbrk(0)) + STACK_BYTES;
}

/* So that no wait for the frame before is counted. */
void probe_begin_frame(void) {
    if (PROBE_FRAMES != 0) {
        rspq_wait();
    }
}

void probe_say(const char *line) {
    debugf("%s", line);
}

void __wrap_rdpq_init(void) {
    static bool has_started;
    __real_rdpq_init();
    if (!has_started) {
        has_started = true;
        debug_init_isviewer();
        if (PROBE_FRAMES == 0) {
            rdpq_debug_start();
        }
    }
}

void __wrap_rdpq_detach_show(void) {
    __real_rdpq_detach_show();
    probe_end_frame();
}
