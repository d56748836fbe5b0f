/* The first controller. The stick or the cross moves and turns, the C stick or L and R step
 * sideways, A changes between walking and flying, and Start quits. A Wii Remote has the cross, -
 * and
 * +, A, and Home.
 */
#ifndef PAD_H
#define PAD_H

#include "controls.h"

void pad_start(void);
controls pad_read(void);

#endif
