# How the samples were made, and the flags that must keep working. Never edit this file, and never
# run it here: the tests run a copy, and the samples stay as release 2.0 wrote them.
GAME := sources/game
ENTITIES := --entities $(GAME)/entities.h --entities $(GAME)/game.tiled-project
PACKS := stored.pak lz4.pak deflate.pak

all: samples others
samples: $(addprefix big/,$(PACKS) gx.pak ihq.sprite shq.sprite) $(addprefix little/,$(PACKS)) game.h

big/%: TARGET := n64
little/%: TARGET := pc

%/stored.pak:
	kiln build -t $(TARGET) --compress none -MF $@.d --depfile-for make -o $@ $(GAME)/kiln.json
%/lz4.pak:
	kiln build --target $(TARGET) --jobs 2 --output $@ $(GAME)
%/deflate.pak:
	kiln build -t $(TARGET) --compress deflate --budget 64K -j 1 -o $@ $(GAME)
big/gx.pak:
	kiln build -t gc -o $@ $(GAME)
game.h:
	kiln build -t pc -o game.c $(GAME)
big/ihq.sprite:
	texconv -t n64 -f ihq --libdragon 2024 -o $@ sources/photo.png
big/shq.sprite:
	texconv -t n64 -f shq --libdragon preview -o $@ sources/photo.png

# The other new flags, and the names of the new warnings. What these write is in no new format.
PICTURE_WARNINGS := picture-flaw sheet-grid unused-key long-palette tmem-fit not-shrunk trunk-shq
LEVEL_WARNINGS := repeated-id stale-tileset undeclared-class unread-include not-drawn sampled-report
BUILD_WARNINGS := unused-rule missing-sprite shrunk $(PICTURE_WARNINGS) $(LEVEL_WARNINGS)

others: little/stored.pak
	mkdir -p other/levels
	kiln new other/new
	kiln sources other/kiln
	kiln build -t wii $(ENTITIES) --root $(GAME) --scale 1/2 -v $(BUILD_WARNINGS:%=-Wno-%) \
	  -o other/half.S $(GAME)/cave.tmj $(GAME)/sprites
	kiln build -t pc -Werror --header other/ids.h -o other/ $(GAME)/notes.txt
	kiln build --watch --help >other/help.txt
	kiln build --describe man >other/kiln-build.1
	kiln show $< --level cave --camera 3,2 --size 24x16 --time 130 --background -Werror \
	  --png other/cave.png --report other/cave.json
	kilndump -Werror -Wno-stale-level $< >other/pack.txt
	kilnpak -t gc -MF other/pack.d --depfile-for ninja -o other/ $(GAME)/tune.txt
	levelc -t n64 $(ENTITIES) $(LEVEL_WARNINGS:%=-Wno-%) -MF other/world.d --depfile-for both \
	  -o other/levels $(GAME)/game.world
	levelc -t n64 --every-cell --report other/room.json -o other/room.lvl $(GAME)/room.tmj
	terrainc -t n64 --height sources/heights.raw --raw-size 8x8 --raw-order big -Wno-height-depth \
	  --color $(GAME)/colours.png -Wno-picture-flaw -MF other/raw.d --depfile-for make -o other/
	texconv -t n64 -f ci4 --crop 2,1,20x12 --tile 8x8 --pad --colours 7 --dither joint \
	  $(PICTURE_WARNINGS:%=-Wno-%) -MF other/photo.d --depfile-for make -o other/ sources/photo.png
	texconv -t gc -f cmpr --tile 8x8 --grid ldtk --shrink 30 -o other/ldtk.tex sources/photo.png
	texconv -t pc --tile 4x4 --grid tiled -o other/tiled.tex $(GAME)/sprites/hero.aseprite
	texconv -t n64 --size 16x8 --wrap repeat,mirror --filter nearest --preview other/small.png \
	  --preview-as filtered -o other/small.tex sources/photo.png
	texconv -t n64 --fit --libdragon trunk -o other/fit.sprite sources/photo.png
	texconv -t n64 --budget 400 --preview other/budget.png --preview-as levels \
	  -o other/budget.tex sources/photo.png

# With Kiln's libexec folder on PATH.
stand-ins:
	mkdir -p other
	mksprite -f IHQ --libdragon 2024 --ignore-tmem --lossy 100 -Wno-picture-flaw -Wno-tmem-fit \
	  -Wno-greys-merged -o other sources/photo.png
	mksprite -f SHQ --libdragon trunk -L 100 -Wno-trunk-shq -o other $(GAME)/walls.png
	gxtexconv -Wno-picture-flaw -Wno-long-palette -i sources/photo.png -o other/photo.tpl

.PHONY: all samples others stand-ins
