# make               the assets for n64, gc and pc, each as one pack to link in, and the pc game
# make play          the game, with the level compiled again whenever it is saved
# make TARGET=n64    one target's assets; add `game` and a CC for that machine to link the game

KILN ?= ../..
KILN_BIN ?= $(if $(wildcard $(KILN)/build/bin/levelc),$(KILN)/build/bin/)

ifndef TARGET

all: n64 gc pc
n64 gc wii:
	@$(MAKE) --no-print-directory TARGET=$@
pc game:
	@$(MAKE) --no-print-directory TARGET=pc game
play:
	@$(MAKE) --no-print-directory TARGET=pc play
clean:
	rm -rf build
.PHONY: all n64 gc wii pc game play clean

else

# Assets

# Assembly builds faster than C, but macOS and Windows do not take it.
PACK := build/$(TARGET)/assets.$(if $(filter Linux,$(shell uname)),S,c)

KILN_TARGET := $(TARGET)
KILN_OUT := build/$(TARGET)
KILN_ENTITIES := src/entities
KILN_PACKS := $(PACK)
include kiln.mk

# 64x64 tiles of 4 bits fill the N64's texture memory exactly, beside 16 palettes.
TEXTURE_n64 := -f ci4 --palettes 16
TEXTURE_gc := -f cmpr
TEXTURE_wii := -f cmpr
TEXTURE_pc := -f rgba32

LEVELC_FLAGS := --root . --light-colours
TEXCONV_FLAGS := --tile 64x64 $(TEXTURE_$(TARGET))
KILNPAK_FLAGS := --compress lz4 --store .lvl --store .tex --budget 2M

assets: $(PACK)
$(PACK): $(addprefix $(KILN_OUT)/,level.lvl tiles.tex sprites.tex island.terrain)
$(KILN_OUT)/island.terrain: assets/height.gif assets/colour.gif

# The game, with the loader and the view library compiled in

SOURCE_FOLDERS := src src/entities $(KILN)/lib/runtime $(KILN)/lib/view
SOURCES := $(wildcard $(addsuffix /*.c,$(SOURCE_FOLDERS)))
OBJECTS := $(addprefix $(KILN_OUT)/objects/,$(notdir $(SOURCES:.c=.o)) assets.o)
vpath %.c $(SOURCE_FOLDERS)

CFLAGS ?= -O2 -Wall -Wextra
GAME_FLAGS := -std=c99 -MMD -MP -Isrc -I$(KILN_OUT) $(addprefix -I$(KILN)/,formats lib/runtime lib/view)
ifeq ($(TARGET)$(shell pkg-config --exists sdl2 && echo -sdl2),pc-sdl2)
GAME_FLAGS += -DWITH_SDL2 $(shell pkg-config --cflags sdl2)
GAME_LIBS := $(shell pkg-config --libs sdl2)
endif

game: $(KILN_OUT)/game
$(KILN_OUT)/game: $(OBJECTS)
	$(CC) $(LDFLAGS) -o $@ $^ $(GAME_LIBS)

$(KILN_OUT)/objects/assets.o: $(PACK)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -c -o $@ $<

$(KILN_OUT)/objects/%.o: %.c | $(KILN_OUT)/entities.h $(KILN_OUT)/assets.h
	@mkdir -p $(@D)
	$(CC) $(GAME_FLAGS) $(CFLAGS) -c -o $@ $<

-include $(OBJECTS:.o=.d)

play: game
	@$(KILN_BIN)levelc $(kiln_entities) $(LEVELC_FLAGS) -t $(TARGET) --watch -o $(KILN_OUT)/live.lvl assets/level.json & \
	trap "kill $$!" EXIT; trap exit INT TERM; \
	$(KILN_OUT)/game --level $(KILN_OUT)/live.lvl --frames $(KILN_OUT)

.PHONY: assets game play

endif
