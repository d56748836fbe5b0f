# The same data as single files, each made by its own tool, for a game that wants no project.

TEXTURE_n64 := -f ci4 --palettes 16
TEXTURE_gc := -f cmpr
TEXTURE_wii := -f cmpr
TEXTURE_pc := -f rgba32

LEVELC_FLAGS := --root . --light-colours
TEXCONV_FLAGS := --tile 64x64 $(TEXTURE_$(TARGET))
KILNPAK_FLAGS := --compress lz4 --store .lvl --store .tex --budget 2M

FILES := $(addprefix $(KILN_OUT)/,level.lvl tiles.tex sprites.tex island.terrain)
assets: $(FILES)
$(KILN_OUT)/island.terrain: assets/height.gif assets/colour.gif

# Given flags for a tool on the command line, kilnpak makes the pack, of these files.
TOOL_FLAGS := TEXTURE_$(TARGET) LEVELC_FLAGS TEXCONV_FLAGS TERRAINC_FLAGS KILNPAK_FLAGS
ifneq ($(filter command,$(foreach name,$(TOOL_FLAGS),$(origin $(name)))),)
KILN_GAME :=
KILN_PACKS := $(PACK)
KILN_WORK := build/.kilnpak/$(TARGET)
$(PACK): $(FILES)
endif

# So that all is made again when the pack's maker changes
PACKER := $(KILN_OUT)/.$(if $(KILN_GAME),kiln,kilnpak).pack.flags
$(PACK) $(FILES): $(PACKER)
$(PACKER):
	@mkdir -p $(@D) && rm -f $(@D)/.kiln*.pack.flags $(@D)/assets.h && touch $@
