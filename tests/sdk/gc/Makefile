# One test program, as a game would build it:
#
#   make -f THIS PLATFORM=gamecube|wii SOURCES=... [KILN_OBJECT_DIR=...]

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
include $(DEVKITPPC)/$(PLATFORM)_rules

CFLAGS = -O2 -Wall -Wextra -Werror $(MACHDEP) -isystem $(LIBOGC_INC)
KILN_PORTS := libogc
include $(HERE)../../../lib/ports/ports.mk

.DEFAULT_GOAL := program.dol
program.dol: program.elf
program.elf: $(SOURCES) $(KILN_OBJECTS)
	$(CC) $(CPPFLAGS) $(CFLAGS) $^ $(LDFLAGS) -L$(LIBOGC_LIB) -logc -lm -o $@
