#ifndef STAND_IN_H
#define STAND_IN_H

#include "../../gc/machine.h"
#include "gccore.h"

/* Stops the program, naming the call, at a case that the stand-in lacks or that GX would not take.
 */
#define ONLY(condition) ((condition) ? (void)0 : stop_in(__func__))

_Noreturn void stop_in(const char *call);

#endif
