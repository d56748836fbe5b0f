# make         the desktop game, build/pc/game
# make run     plays it; saving the map or the art changes it as it runs
# make n64     game.z64
# make gc      game-gc.dol
# make wii     game-wii.dol
# make clean

# The kiln on PATH, or else the one that wrote this project.
KILN ?= $(if $(shell command -v kiln 2>/dev/null),kiln,"$$(cat .kiln-path 2>/dev/null)")
MAKEFLAGS += --no-print-directory

ifndef BUILD_FOR

.PHONY: pc n64 gc wii run clean
pc n64 gc wii:
	@$(MAKE) BUILD_FOR=$@
run:
	@$(MAKE) BUILD_FOR=pc run
clean:
	rm -rf build game.z64 game-gc.dol game-wii.dol

else # The rest builds for one machine.

BUILD_DIR := build/$(BUILD_FOR)
PACK := $(BUILD_DIR)/game.pak
OBJECTS = $(patsubst %.c,$(BUILD_DIR)/objects/%.o,$(wildcard src/*.c) $(MAIN)) $(KILN_OBJECTS)
BUILD_PACK = $(KILN) build -t $(BUILD_FOR) -o $(PACK) assets

ifeq ($(BUILD_FOR),pc)
  SDL_CONFIG ?= sdl2-config
  SDL_LIBS := $(shell $(SDL_CONFIG) --libs 2>/dev/null)
  ifeq ($(SDL_LIBS),)
    $(error The desktop game needs SDL2. Install libsdl2-dev on Debian or Ubuntu, sdl2 with \
      Homebrew, or mingw-w64-ucrt-x86_64-SDL2 in MSYS2)
  endif
  CFLAGS += -O2 -g -Wall $(shell $(SDL_CONFIG) --cflags)
  KILN_PORTS := sdl2
  MAIN := platform/desktop.c
  GAME := $(BUILD_DIR)/game$(if $(findstring mingw,$(SDL_LIBS)),.exe)
else ifeq ($(BUILD_FOR),n64)
  ifeq ($(wildcard $(N64_INST)/include/n64.mk),)
    $(error An N64 ROM needs libdragon. Install it from https://libdragon.dev, and set N64_INST \
      to its folder)
  endif
  include $(N64_INST)/include/n64.mk
  N64_MKDFS_ROOT := $(BUILD_DIR)/cartridge
  KILN_PORTS := libdragon
  MAIN := platform/n64.c
  GAME := game.z64
else
  CONSOLE := $(if $(filter wii,$(BUILD_FOR)),wii,gamecube)
  export DEVKITPPC ?= $(DEVKITPRO)/devkitPPC
  ifneq ($(words $(wildcard $(DEVKITPPC)/$(CONSOLE)_rules $(DEVKITPRO)/libogc/include)),2)
    $(error A .dol needs devkitPPC and libogc. Install $(CONSOLE)-dev as \
      https://devkitpro.org/wiki/Getting_Started says, and set DEVKITPRO to its folder)
  endif
  include $(DEVKITPPC)/$(CONSOLE)_rules
  CFLAGS += -O2 -g -Wall $(MACHDEP) -isystem $(LIBOGC_INC)
  LIBS := $(if $(filter wii,$(BUILD_FOR)),-lwiiuse -lbte) -logc -lm
  KILN_PORTS := libogc
  MAIN := platform/gamecube_wii.c
  GAME := game-$(BUILD_FOR).dol
  PACK := $(BUILD_DIR)/game.S
endif

# Kiln's loader, draw list and ports are compiled with the game.
ifneq ($(shell $(KILN) sources $(BUILD_DIR)/kiln && echo written),written)
  $(error Kiln did not run. Put its bin folder on PATH, or say make KILN=/path/to/kiln)
endif
KILN_OBJECT_DIR := $(BUILD_DIR)/objects/kiln
include $(BUILD_DIR)/kiln/lib/ports/ports.mk
CFLAGS += -Iplatform -I$(BUILD_DIR)
.DEFAULT_GOAL := $(GAME)

$(PACK):
	$(BUILD_PACK) -MF $(BUILD_DIR)/pack.d
$(BUILD_DIR)/game.h: $(PACK) ;

$(BUILD_DIR)/objects/%.o: %.c $(BUILD_DIR)/game.h
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

ifeq ($(BUILD_FOR),pc)
$(GAME): $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(SDL_LIBS) -lm

.PHONY: run
run: $(GAME)
	@$(BUILD_PACK) --watch & trap "kill $$!" EXIT; trap exit INT TERM; $(GAME) $(ARGS)
else ifeq ($(BUILD_FOR),n64)
$(GAME): $(BUILD_DIR)/game.dfs
$(BUILD_DIR)/game.elf: $(OBJECTS)
$(BUILD_DIR)/game.dfs: $(BUILD_DIR)/cartridge/game.pak
$(BUILD_DIR)/cartridge/game.pak: $(PACK)
	@mkdir -p $(@D)
	cp $< $@
else
$(GAME): $(BUILD_DIR)/game.elf
	elf2dol $< $@
$(BUILD_DIR)/game.elf: $(OBJECTS) $(PACK)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -L$(LIBOGC_LIB) $(LIBS)
endif

-include $(wildcard $(BUILD_DIR)/pack.d $(OBJECTS:.o=.d))

endif
