/* Watches the example game, whose sources stay as they are: the linker puts a probe between it and
 * a few of the functions that it calls. The probe judges nothing. Its log has a line for each
 * frame:
 *
 *     frame FLYING X Y ANGLE MICROSECONDS CYCLES QUADS UPLOADS MEMORY
 */
#ifndef PROBE_H
#define PROBE_H

#include "game.h"

/* probe.c. Call it when a frame has been handed to the hardware. */
void probe_end_frame(void);

/* Each console's */
uint32_t probe_cycles(void);
uint32_t probe_memory(void);
void probe_begin_frame(void);
void probe_say(const char *line);

#endif
