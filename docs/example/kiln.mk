# Kiln's rules for GNU make. Set these, and then include this file:
#
#   KILN_TARGET     n64, gc, wii or pc
#   KILN_ASSETS     the folder of levels and pictures (assets)
#   KILN_BUILD      the folder for what is made of them (build/TARGET)
#   KILN_ENTITIES   the C files or folders that declare the entities, if any
#   KILN_BIN        the tools' folder with a final slash, unless they are on PATH
#
# Then ask for $(KILN_BUILD)/NAME.lvl, .tex, .sprite, .tpl, .terrain, .pak or .s, and for
# $(KILN_BUILD)/entities.h. LEVELC_FLAGS, TEXCONV_FLAGS, TERRAINC_FLAGS and KILNPAK_FLAGS may be set
# for all files or for one.

KILN_ASSETS ?= assets
KILN_BUILD ?= build/$(KILN_TARGET)

kiln_goal := $(.DEFAULT_GOAL)
kiln_common = -t $(KILN_TARGET) -MF $@.d -o $@
kiln_entities = $(addprefix --entities ,$(KILN_ENTITIES))

define kiln_level_rule
$$(KILN_BUILD)/%.lvl: $$(KILN_ASSETS)/%.$(1)
	@mkdir -p $$(@D)
	$$(KILN_BIN)levelc $$(kiln_entities) $$(LEVELC_FLAGS) $$(kiln_common) $$<
endef
$(foreach from,json js tmj tmx ldtk,$(eval $(call kiln_level_rule,$(from))))

define kiln_texture_rule
$$(KILN_BUILD)/%.$(2): $$(KILN_ASSETS)/%.$(1)
	@mkdir -p $$(@D)
	$$(KILN_BIN)texconv $$(TEXCONV_FLAGS) $$(kiln_common) $$<
endef
$(foreach from,png gif bmp tga jpg,$(foreach to,tex sprite tpl,\
  $(eval $(call kiln_texture_rule,$(from),$(to)))))

# Give a terrain its height map and then its colour map:
#   $(KILN_BUILD)/island.terrain: assets/height.gif assets/colour.gif
$(KILN_BUILD)/%.terrain:
	@mkdir -p $(@D)
	$(KILN_BIN)terrainc $(TERRAINC_FLAGS) -t $(KILN_TARGET) -o $@ --height $(word 1,$^) --color $(word 2,$^)

# Give a pack its files. They are named by their path from KILN_BUILD.
#   $(KILN_BUILD)/assets.s: $(KILN_BUILD)/level.lvl $(KILN_BUILD)/tiles.tex
define kiln_pack_rule
$$(KILN_BUILD)/%.$(1):
	@mkdir -p $$(@D)
	$$(KILN_BIN)kilnpak $$(KILNPAK_FLAGS) -t $$(KILN_TARGET) --root $$(KILN_BUILD) -o $$@ $$(or $$^,$$(error $$@ is given no files to pack))
endef
$(foreach to,pak s c,$(eval $(call kiln_pack_rule,$(to))))

# levelc leaves an unchanged header untouched, so that the game is not compiled again for nothing.
# The stamp records that it was asked.
$(KILN_BUILD)/entities.h: $(KILN_BUILD)/entities.stamp ;
$(KILN_BUILD)/entities.stamp: $(if $(KILN_ENTITIES),$(shell find $(KILN_ENTITIES) -name '.?*' -prune -o -print)) \
                              $(if $(wildcard $(KILN_BUILD)/entities.h),,kiln_always)
	@mkdir -p $(@D)
	$(KILN_BIN)levelc $(kiln_entities) --header $(KILN_BUILD)/entities.h
	@touch $@
.PHONY: kiln_always

-include $(shell find $(KILN_BUILD) -name '*.d' 2>/dev/null)
.DEFAULT_GOAL := $(kiln_goal)
