# The game for the N64: build/n64/game.z64. Its level needs Tiny3D, in T3D_INST or installed in
# libdragon, and that needs libdragon's preview branch. Without them it is only the flight.

KILN ?= ../..
OUT := build/n64/rom

all: build/n64/game.z64

include $(N64_INST)/include/n64.mk
N64_ROM_TITLE = "Kiln example"

TINY3D := $(firstword $(wildcard $(T3D_INST:%=%/t3d.mk) $(N64_INST)/include/t3d.mk))
IS_PREVIEW := $(wildcard $(N64_INCLUDEDIR)/GL/gl.h)
ifneq ($(and $(TINY3D),$(IS_PREVIEW)),)
include $(TINY3D)
KILN_PORTS := tiny3d
DEFINES := -DWITH_TINY3D
else
KILN_PORTS := libdragon
endif
KILN_OBJECT_DIR := $(OUT)/kiln
include $(KILN)/lib/ports/ports.mk

# The pack stays on the cartridge.
KILN_TARGET := n64
KILN_OUT := $(OUT)/filesystem
KILN_WORK := $(OUT)/work
KILN_ENTITIES := src/entities
KILN_PROJECT := kiln.json
KILN_GAME := $(KILN_OUT)/assets.pak
KILN_HEADERS := $(KILN_WORK)
N64_MKDFS_ROOT := $(KILN_OUT)
include kiln.mk

# With override, so that a compiler or flags meant for the desktop game do not reach this one.
%.z64: override CC = $(N64_CC)
%.z64: override CXX = $(N64_CXX)
%.z64: override CFLAGS = $(N64_CFLAGS) -Isrc -I$(KILN_WORK) $(KILN_INCLUDES) $(DEFINES)
%.z64: override LDFLAGS = $(N64_LDFLAGS)

OBJECTS := $(patsubst src/%.c,$(OUT)/%.o,$(wildcard src/*.c src/entities/*.c src/n64/*.c))
$(OUT)/%.o: src/%.c | $(KILN_WORK)/entities.h
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -MMD -MP -c -o $@ $<

# Another SDK compiles everything again.
$(eval $(call kiln_flags_rule,$(OUT)/sdk.flags,$(N64_INST) $(TINY3D)))
$(OBJECTS) $(KILN_OBJECTS): $(OUT)/sdk.flags

$(OUT)/game.dfs: $(KILN_GAME)
build/n64/game.elf: $(OBJECTS) $(KILN_OBJECTS)
build/n64/game.elf: BUILD_DIR := $(OUT)
build/n64/game.z64: $(OUT)/game.dfs

-include $(OBJECTS:.o=.d)
.PHONY: all
