# make               the data for n64, gc and pc; the desktop game; and each console's, given its SDK
# make play          the desktop game, with the level compiled again whenever it is saved
# make n64           build/n64/game.z64, by libdragon.mk, if N64_INST names libdragon
# make gc, make wii  build/gc/game.dol or build/wii/game.dol, by libogc.mk, if DEVKITPRO is set
# make TARGET=n64    one target's data; add `game` and a CC to link the desktop game with it

KILN ?= ../..
KILN_BIN ?= $(if $(wildcard $(KILN)/build/bin/levelc*),$(KILN)/build/bin/)
export KILN KILN_BIN

ifndef TARGET

HAS_LIBDRAGON := $(and $(N64_INST),$(wildcard $(N64_INST)/include/n64.mk))
HAS_LIBOGC := $(and $(DEVKITPRO),$(wildcard $(DEVKITPRO)/libogc))

all: n64 gc pc
n64:
	@$(MAKE) --no-print-directory TARGET=$@
	@$(if $(HAS_LIBDRAGON),$(MAKE) --no-print-directory -f libdragon.mk,\
	  echo "For a ROM, install libdragon and set N64_INST.")
gc wii:
	@$(MAKE) --no-print-directory TARGET=$@
	@$(if $(HAS_LIBOGC),$(MAKE) --no-print-directory -f libogc.mk TARGET=$@,\
	  echo "For a .dol, install devkitPPC and libogc and set DEVKITPRO.")
pc game:
	@$(MAKE) --no-print-directory TARGET=pc game
play:
	@$(MAKE) --no-print-directory TARGET=pc play
clean:
	rm -rf build
.PHONY: all n64 gc wii pc game play clean

else

# The data, as kiln.json describes it

# Assembly builds faster than C, but macOS and Windows do not take it.
PACK := build/$(TARGET)/assets.$(if $(filter Linux,$(shell uname)),S,c)

KILN_TARGET := $(TARGET)
KILN_OUT := build/$(TARGET)
KILN_ENTITIES := src/entities
KILN_PROJECT := kiln.json
KILN_GAME := $(PACK)

assets: $(PACK)
include files.mk
include kiln.mk

# The desktop game, with the loader and the view library compiled in

SOURCE_FOLDERS := src src/entities src/desktop $(addprefix $(KILN)/lib/,runtime runtime/bundle view)
SOURCES := $(wildcard $(addsuffix /*.c,$(SOURCE_FOLDERS)))
OBJECTS := $(addprefix $(KILN_OUT)/objects/,$(notdir $(SOURCES:.c=.o)) assets.o)
vpath %.c $(SOURCE_FOLDERS)

CFLAGS ?= -O2 -Wall -Wextra
GAME_FLAGS := -std=c99 -MMD -MP -Isrc -I$(KILN_OUT) $(addprefix -I$(KILN)/,formats lib/runtime lib/view)
ifeq ($(TARGET)$(shell pkg-config --exists sdl2 && echo -sdl2),pc-sdl2)
GAME_FLAGS += -DWITH_SDL2 $(shell pkg-config --cflags sdl2)
GAME_LIBS := $(shell pkg-config --libs sdl2)
endif

game: assets $(KILN_OUT)/game
$(KILN_OUT)/game: $(OBJECTS)
	$(CC) $(LDFLAGS) -o $@ $^ $(GAME_LIBS)

$(KILN_OUT)/objects/assets.o: $(PACK)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -c -o $@ $<

$(KILN_OUT)/objects/%.o: %.c Makefile | $(KILN_OUT)/entities.h $(KILN_OUT)/assets.h
	@mkdir -p $(@D)
	$(CC) $(GAME_FLAGS) $(CFLAGS) -MF $@.d -c -o $@ $<

-include $(OBJECTS:=.d)

play: game
	@$(KILN_BIN)levelc $(kiln_entities) $(LEVELC_FLAGS) -t $(TARGET) --watch -o $(KILN_OUT)/live.lvl assets/level.json & \
	trap "kill $$!" EXIT; trap exit INT TERM; \
	$(KILN_OUT)/game --level $(KILN_OUT)/live.lvl --frames $(KILN_OUT)

.PHONY: assets game play

endif
