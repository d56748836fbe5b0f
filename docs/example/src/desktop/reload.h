/* Taking up a level again whenever `levelc --watch` replaces its file. */
#ifndef RELOAD_H
#define RELOAD_H

#include "world.h"

/* Call it now and then. The player stays where they are, if the new level has room there. */
void reload_if_changed(world *playing, const char *path);

#endif
