/* The first controller. The stick or the cross moves and turns, the left and right C buttons or L
 * and R step sideways, and A changes between walking and flying.
 */
#ifndef PAD_H
#define PAD_H

#include "controls.h"

void pad_start(void);
controls pad_read(void);

#endif
