# The game for the GameCube or, with TARGET=wii, the Wii: build/TARGET/game.dol.

KILN ?= ../..
TARGET ?= gc
OUT := build/$(TARGET)/dol

all: build/$(TARGET)/game.dol

DEVKITPPC ?= $(DEVKITPRO)/devkitPPC
include $(DEVKITPPC)/$(if $(filter wii,$(TARGET)),wii,gamecube)_rules

KILN_PORTS := libogc
KILN_OBJECT_DIR := $(OUT)/kiln
include $(KILN)/lib/ports/ports.mk

# The pack is linked in.
KILN_TARGET := $(TARGET)
KILN_OUT := $(OUT)
KILN_WORK := $(OUT)/work
KILN_ENTITIES := src/entities
KILN_PROJECT := kiln.json
KILN_GAME := $(OUT)/assets.S
include kiln.mk

# With override, so that a compiler or flags meant for the desktop game do not reach this one.
override CC := $(DEVKITPPC)/bin/$(PREFIX)gcc
override LD := $(CC)
override CFLAGS := -O2 -g -Wall $(MACHDEP) -Isrc -I$(OUT) -I$(LIBOGC_INC) $(KILN_INCLUDES)
override LDFLAGS := -g $(MACHDEP) -L$(LIBOGC_LIB)
LIBS := $(if $(filter wii,$(TARGET)),-lwiiuse -lbte) -logc -lm

OBJECTS := $(patsubst src/%.c,$(OUT)/%.o,$(wildcard src/*.c src/entities/*.c src/gx/*.c))
$(OUT)/%.o: src/%.c | $(OUT)/entities.h $(OUT)/assets.h
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -MMD -MP -c -o $@ $<
$(OUT)/assets.o: $(KILN_GAME)
	$(CC) $(CFLAGS) -c -o $@ $<

build/$(TARGET)/game.elf: $(OBJECTS) $(OUT)/assets.o $(KILN_OBJECTS)

-include $(OBJECTS:.o=.d)
.PHONY: all
