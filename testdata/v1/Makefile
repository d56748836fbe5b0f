# How the samples were made, and the flags that must keep working. Never edit this file, and never
# run it here: the tests run a copy, and the samples stay as version 1 wrote them.
ENTITIES := --entities sources/entities.json
FILES := level.lvl stacked.lvl classic.lvl frames.tex island.terrain lz4.pak deflate.pak

all: $(addprefix big/,$(FILES) blocks.tex) $(addprefix little/,$(FILES)) entities.h

big/%: TARGET := n64
little/%: TARGET := pc
OUT = -Werror -t $(TARGET) -MF $@.d -o $@

%/level.lvl:
	levelc $(OUT) $(ENTITIES) sources/level.tmj
%/stacked.lvl:
	levelc $(OUT) --level Garden sources/stacked.ldtk
%/classic.lvl:
	levelc $(OUT) $(ENTITIES) --layout classic sources/classic.json
entities.h:
	levelc $(ENTITIES) --header $@
%/frames.tex:
	texconv $(OUT) -f ci4 --palettes each --levels 2 sources/frames.gif
big/blocks.tex:
	texconv -Werror -t gc -o $@ -f CI8 --palette-format rgb5a3 --tile 2x2 --effort fast --dither none sources/frames.gif
%/island.terrain:
	terrainc $(OUT) --height sources/height.png --color sources/colour.png
%/lz4.pak %/deflate.pak:
	kilnpak -Werror -t $(TARGET) --compress lz4 --root sources -o $*/lz4.pak sources/words.txt sources/height.png
	kilnpak -Werror -t $(TARGET) --compress deflate --budget 1M -o $*/deflate.pak sources/words.txt
