#include <gccore.h>
#include <ogc/lwp_watchdog.h>

#include "probe.h"

#define CYCLES_A_TICK 12

void __real_GX_DrawDone(void);

uint32_t probe_cycles(void) {
    return (uint32_t)gettime() * CYCLES_A_TICK;
}

uint32_t probe_memory(void) {
    return 0; /* there is plenty */
}

void probe_begin_frame(void) {
}

void probe_say(const char *line) {
    SYS_Report("%s", line);
}

void __wrap_GX_DrawDone(void) {
    __real_GX_DrawDone();
    probe_end_frame();
}
