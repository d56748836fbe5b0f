# Kiln's rules for GNU make. Set these, and then include this file:
#
#   KILN_TARGET     n64, gc, wii or pc
#   KILN_ASSETS     the folder of levels and pictures (assets)
#   KILN_OUT        the folder for what is made of them (build/TARGET)
#   KILN_ENTITIES   the C files or folders that declare the entities, if any
#   KILN_PACKS      the packs to make, if any: paths that end in .pak, .s or .c
#   KILN_BIN        the tools' folder with a final slash, unless they are on PATH
#
# Then ask for $(KILN_OUT)/NAME.lvl, .tex, .sprite, .tpl or .terrain, for a pack or its .h, and for
# $(KILN_OUT)/entities.h. LEVELC_FLAGS, TEXCONV_FLAGS, TERRAINC_FLAGS and KILNPAK_FLAGS may be set
# for all files or for one.

ifndef KILN_TARGET
$(error set KILN_TARGET to n64, gc, wii or pc before including kiln.mk)
endif
KILN_ASSETS ?= assets
KILN_OUT ?= build/$(KILN_TARGET)

kiln_goal := $(.DEFAULT_GOAL)
kiln_common = -t $(KILN_TARGET) -MF $@.d -o $@
kiln_entities = $(addprefix --entities ,$(KILN_ENTITIES))

define kiln_level_rule
$$(KILN_OUT)/%.lvl: $$(KILN_ASSETS)/%.$(1)
	@mkdir -p $$(@D)
	$$(KILN_BIN)levelc $$(kiln_entities) $$(LEVELC_FLAGS) $$(kiln_common) $$<
endef
$(foreach from,json js tmj tmx ldtk,$(eval $(call kiln_level_rule,$(from))))

define kiln_texture_rule
$$(KILN_OUT)/%.$(2): $$(KILN_ASSETS)/%.$(1)
	@mkdir -p $$(@D)
	$$(KILN_BIN)texconv $$(TEXCONV_FLAGS) $$(kiln_common) $$<
endef
$(foreach from,png gif bmp tga jpg jpeg,$(foreach to,tex sprite tpl,\
  $(eval $(call kiln_texture_rule,$(from),$(to)))))

# Give a terrain its height map and then its colour map:
#   $(KILN_OUT)/island.terrain: assets/height.gif assets/colour.gif
$(KILN_OUT)/%.terrain:
	@mkdir -p $(@D)
	$(KILN_BIN)terrainc $(TERRAINC_FLAGS) -t $(KILN_TARGET) -o $@ --height $(word 1,$+) --color $(word 2,$+)

# Give a pack its files. They are named by their path from KILN_OUT.
#   $(KILN_OUT)/assets.s: $(KILN_OUT)/level.lvl $(KILN_OUT)/tiles.tex
$(KILN_PACKS):
	@mkdir -p $(@D)
	$(KILN_BIN)kilnpak $(KILNPAK_FLAGS) -t $(KILN_TARGET) --root $(KILN_OUT) -o $@ $(filter-out kiln_always,$^)

# A .s or .c pack comes with its header, and is made again if that has gone.
define kiln_header_rule
$(2): $(1) ;
$(1): $(if $(wildcard $(2)),,kiln_always)
endef
$(foreach pack,$(filter %.s %.S %.c,$(KILN_PACKS)),\
  $(eval $(call kiln_header_rule,$(pack),$(basename $(pack)).h)))

# levelc leaves an unchanged header untouched, so that the game is not compiled again for nothing.
# The stamp records when it was asked. find compares the times, since make cannot take every name.
kiln_entities_changed = $(shell { ls $(KILN_OUT)/entities.h >/dev/null && \
  find -L $(KILN_ENTITIES) -name '.[!.]*' -prune -o -newer $(KILN_OUT)/entities.stamp -print; } 2>&1)
$(KILN_OUT)/entities.h: $(KILN_OUT)/entities.stamp ;
$(KILN_OUT)/entities.stamp: $(KILN_ENTITIES) $(if $(and $(KILN_ENTITIES),$(kiln_entities_changed)),kiln_always)
	@mkdir -p $(@D)
	@touch $@.new
	$(KILN_BIN)levelc $(kiln_entities) --header $(KILN_OUT)/entities.h
	@mv $@.new $@
.PHONY: kiln_always

-include $(shell find $(KILN_OUT) -name '*.*.d' 2>/dev/null)
.DEFAULT_GOAL := $(kiln_goal)
