# One test program, as a game would build it. Run in a folder that has its files in filesystem/:
#
#   make -f THIS PROGRAM=textures|flat|stage

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
BUILD_DIR := build
SOURCE_DIR := $(HERE)../..
include $(N64_INST)/include/n64.mk

KILN_PORTS := libdragon
OBJECTS := sdk/n64/$(PROGRAM).o sdk/n64/rom.o
ifeq ($(PROGRAM),stage)
include $(T3D_INST)/t3d.mk
KILN_PORTS := tiny3d
OBJECTS += sdk/common/stage_shots.o
endif
ifeq ($(PROGRAM),flat)
OBJECTS += console/flat/flat_shots.o
endif
include $(HERE)../../../lib/ports/ports.mk
CFLAGS += -I$(HERE)../common -I$(HERE)../../console/flat

.DEFAULT_GOAL := program.z64
program.z64: $(BUILD_DIR)/program.dfs
$(BUILD_DIR)/program.dfs: $(wildcard filesystem/*)
$(BUILD_DIR)/program.elf: $(addprefix $(BUILD_DIR)/,$(OBJECTS)) $(KILN_OBJECTS)
-include $(wildcard $(BUILD_DIR)/*/*/*.d)
