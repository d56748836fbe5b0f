# Kiln's rules for GNU make. Set these, and then include this file:
#
#   KILN_TARGET     n64, gc, wii or pc
#   KILN_ASSETS     the folder of levels and pictures (assets)
#   KILN_OUT        the folder for what is made of them (build/TARGET)
#   KILN_ENTITIES   the C files or folders that declare the entities, if any
#   KILN_GAME       the pack that `kiln build` is to make, if any, such as $(KILN_OUT)/game.pak
#   KILN_HEADERS    the folder for that pack's header, if not the pack's own
#   KILN_PROJECT    what the pack is made of: a kiln.json, files or folders (KILN_ASSETS)
#   KILN_PACKS      the packs for kilnpak to make, if any: paths that end in .pak, .S, .s or .c
#   KILN_BIN        the tools' folder with a final slash, unless they are on PATH
#   KILN_WORK       the folder for depfiles, stamps and the header, which stay out of KILN_OUT since
#                   that may become a ROM's file system (in BUILD_DIR if set, or beside KILN_OUT)
#
# Then ask for $(KILN_OUT)/NAME.lvl, .tex, .sprite, .tpl or .terrain, for a pack or its .h, and for
# $(KILN_WORK)/entities.h or $(KILN_OUT)/entities.h. KILN_FLAGS, LEVELC_FLAGS, TEXCONV_FLAGS,
# TERRAINC_FLAGS and KILNPAK_FLAGS may be set for all files or for one. A file is made again when
# its flags change.

ifndef KILN_TARGET
$(error set KILN_TARGET to n64, gc, wii or pc before including kiln.mk)
endif
KILN_ASSETS ?= assets
KILN_PROJECT ?= $(KILN_ASSETS)
KILN_OUT ?= build/$(KILN_TARGET)

kiln_out := $(KILN_OUT:%/=%)
ifndef KILN_WORK
ifdef BUILD_DIR
KILN_WORK := $(BUILD_DIR)/kiln/$(subst /,_,$(kiln_out))
else ifneq ($(filter build .,$(kiln_out)),)
KILN_WORK := $(kiln_out)/.kiln
else
KILN_WORK := $(patsubst ./%,%,$(dir $(kiln_out)).kiln/$(notdir $(kiln_out)))
endif
endif

kiln_makefile := $(wildcard $(firstword $(MAKEFILE_LIST)))
kiln_goal := $(.DEFAULT_GOAL)
kiln_common = -t $(KILN_TARGET) --depfile-for make -MF $(KILN_WORK)/$*$(suffix $@).d -o $@
kiln_entities = $(addprefix --entities ,$(KILN_ENTITIES))
kiln_build = $(KILN_BIN)kiln build $(kiln_entities) $(KILN_FLAGS)
kiln_levelc = $(KILN_BIN)levelc $(kiln_entities) $(LEVELC_FLAGS)
kiln_texconv = $(KILN_BIN)texconv $(TEXCONV_FLAGS)
kiln_terrainc = $(KILN_BIN)terrainc $(TERRAINC_FLAGS)
kiln_kilnpak = $(KILN_BIN)kilnpak $(KILNPAK_FLAGS)

# Each output depends on a .flags file, which inherits the output's variables and is rewritten only
# when they change. The + has make -n and make -q look at its time, and not take it for new.
kiln_missing = $(filter-out $(wildcard $(1)),$(1))
kiln_gone = $(if $(wildcard $@.sources),$(call kiln_missing,$(shell cat $@.sources)))
kiln_differ = $(subst x$(1),,x$(2))$(subst x$(2),,x$(1))
kiln_record = $(if $(filter-out kiln_always,$?)$(kiln_gone)$(call kiln_differ,$(strip $(KILN_TARGET) $(1)),$(shell cat $@ 2>/dev/null)),\
  mkdir -p $(@D) && printf '%s\n' '$(subst ','\'',$(strip $(KILN_TARGET) $(1)))' >$@)

define kiln_flags_rule
.PRECIOUS: $(1)
$(1): kiln_always $(3)
	+@$$(call kiln_record,$(2))
endef
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.lvl.flags,$$(kiln_levelc)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.tex.flags,$$(kiln_texconv)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.tpl.flags,$$(kiln_texconv)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.sprite.flags,\
  $$(kiln_texconv) $$(N64_INST) $$(KILN_SPRITE_VERSION)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.terrain.flags,$$(kiln_terrainc),$$(kiln_makefile)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.pack.flags,$$(kiln_kilnpak) $$(KILN_OUT)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/%.game.flags,$$(kiln_build) $$(KILN_PROJECT) $$(KILN_HEADERS)))
$(eval $(call kiln_flags_rule,$$(KILN_WORK)/entities.flags,$$(KILN_BIN)levelc $$(kiln_entities)))

define kiln_level_rule
$$(KILN_OUT)/%.lvl: $$(KILN_ASSETS)/%.$(1) $$(KILN_WORK)/%.lvl.flags
	@mkdir -p $$(@D)
	$$(kiln_levelc) $$(kiln_common) $$<
endef
$(foreach from,json js tmj tmx ldtk,$(eval $(call kiln_level_rule,$(from))))

define kiln_texture_rule
$$(KILN_OUT)/%.$(2): $$(KILN_ASSETS)/%.$(1) $$(KILN_WORK)/%.$(2).flags
	@mkdir -p $$(@D)
	$$(kiln_texconv) $$(kiln_common) $$<
endef
$(foreach from,png gif bmp tga jpg jpeg aseprite ase qoi,$(foreach to,tex sprite tpl,\
  $(eval $(call kiln_texture_rule,$(from),$(to)))))

# Give a terrain its height map and then its colour map:
#   $(KILN_OUT)/island.terrain: assets/height.gif assets/colour.gif
$(KILN_OUT)/%.terrain: $(KILN_WORK)/%.terrain.flags
	@mkdir -p $(@D)
	$(kiln_terrainc) -t $(KILN_TARGET) -o $@ --height $(word 2,$+) --color $(word 3,$+)

# Give a pack its files. They are named by their path from KILN_OUT.
#   $(KILN_OUT)/assets.S: $(KILN_OUT)/level.lvl $(KILN_OUT)/tiles.tex
$(KILN_PACKS):
	@mkdir -p $(@D)
	$(kiln_kilnpak) -t $(KILN_TARGET) --root $(KILN_OUT) -o $@ $(kiln_packed)
	@printf '%s\n' '$(subst ','\'',$(kiln_sources))' >$(call kiln_pack_flags,$@).sources

# A list of files or maps cannot be seen from a .flags, so any change to the Makefile counts. So does
# the going of a pack's file or its source, which may shorten a list that came from a wildcard.
kiln_packed = $(filter-out kiln_always %.pack.flags,$^)
kiln_stems = $(patsubst $(kiln_out)/%,%,$(basename $(filter $(kiln_out)/%,$(kiln_packed))))
kiln_sources = $(wildcard $(wildcard $(kiln_packed) $(kiln_stems:%=$(KILN_ASSETS)/%.*)))
kiln_pack_flags = $(KILN_WORK)/$(subst /,_,$(1)).pack.flags
$(foreach pack,$(KILN_PACKS),$(eval $(pack): $(call kiln_pack_flags,$(pack)))\
  $(eval $(call kiln_pack_flags,$(pack)): $(kiln_makefile)))

kiln_game_header = $(basename $(if $(KILN_HEADERS),$(KILN_HEADERS:%/=%)/$(notdir $(1)),$(1))).h

# The depfile lists all that a project's pack is made of.
define kiln_game_rule
$(1): $(2).game.flags
	@mkdir -p $$(@D) $$(KILN_HEADERS)
	$$(kiln_build) -t $$(KILN_TARGET) --depfile-for make -MF $(2).d -o $$@ \
	  $(if $(KILN_HEADERS),--header $(call kiln_game_header,$(1))) $$(KILN_PROJECT)
endef
$(foreach pack,$(KILN_GAME),$(eval $(call kiln_game_rule,$(pack),$(KILN_WORK)/$(subst /,_,$(pack)))))

# That pack, and a .S, .s or .c one, comes with its header, and is made again if that has gone.
define kiln_header_rule
$(2): $(1) ;
$(1): $(if $(wildcard $(2)),,kiln_always)
endef
$(foreach pack,$(KILN_GAME),$(eval $(call kiln_header_rule,$(pack),$(call kiln_game_header,$(pack)))))
$(foreach pack,$(filter %.s %.S %.c,$(KILN_PACKS)),\
  $(eval $(call kiln_header_rule,$(pack),$(basename $(pack)).h)))

# levelc leaves an unchanged header untouched, so that the game is not compiled again for nothing.
# The stamp records when it was asked. find compares the times, since make cannot take every name.
kiln_entities_changed = $(shell { ls $(1) >/dev/null && \
  find -L $(KILN_ENTITIES) -name '.[!.]*' -prune -o -newer $(2) -print; } 2>&1)
define kiln_entities_rule
$(1): $(2) ;
$(2): $$(KILN_ENTITIES) $$(KILN_WORK)/entities.flags \
  $$(if $$(and $$(KILN_ENTITIES),$$(call kiln_entities_changed,$(1),$(2))),kiln_always)
	@mkdir -p $(dir $(1))
	@touch $$@.new
	$$(KILN_BIN)levelc $$(kiln_entities) --header $(1)
	@mv $$@.new $$@
endef
$(eval $(call kiln_entities_rule,$(KILN_WORK)/entities.h,$(KILN_WORK)/entities.stamp))
ifneq ($(KILN_WORK),$(KILN_OUT))
$(eval $(call kiln_entities_rule,$(KILN_OUT)/entities.h,$(KILN_WORK)/out-entities.stamp))
endif
.PHONY: kiln_always

-include $(shell find $(KILN_WORK) -name '*.*.d' 2>/dev/null)
.DEFAULT_GOAL := $(kiln_goal)
