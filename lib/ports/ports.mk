# Builds the loader, the view library and Kiln's ports into a game, with the game's own compiler and
# flags. Set these, and then include this file, after the SDK's own:
#
#   KILN_PORTS        any of libdragon, tiny3d, libogc and sdl2; rdp is the N64 with no SDK
#   KILN_OBJECT_DIR   the folder for their objects ($(BUILD_DIR)/kiln, or else build/kiln)
#
# Then link $(KILN_OBJECTS). The headers' folders are added to CFLAGS and CXXFLAGS. For rules of your
# own there are KILN_SOURCES and KILN_INCLUDES.

kiln_ports_root := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
kiln_ports_goal := $(.DEFAULT_GOAL)
KILN_OBJECT_DIR ?= $(or $(BUILD_DIR),build)/kiln

# An installation has its headers elsewhere, and says where.
kiln_header_folders := ../runtime ../view ../../formats
-include $(kiln_ports_root)/installed.mk

kiln_with_tiny3d := libdragon rdp
kiln_with_libdragon := rdp
kiln_ports := $(sort $(KILN_PORTS) $(foreach port,$(KILN_PORTS),$(kiln_with_$(port))))
$(foreach port,$(kiln_ports),$(if $(wildcard $(kiln_ports_root)/$(port)/*.c),,\
  $(error KILN_PORTS names $(port), which is none of Kiln's ports)))

kiln_source_folders := $(addprefix $(kiln_ports_root)/,../runtime ../runtime/bundle ../view ../view/flat $(kiln_ports))
KILN_SOURCES := $(wildcard $(addsuffix /*.c,$(kiln_source_folders)))
KILN_INCLUDES := $(addprefix -I$(kiln_ports_root)/,$(kiln_header_folders) $(kiln_ports))
KILN_OBJECTS := $(addprefix $(KILN_OBJECT_DIR)/,$(notdir $(KILN_SOURCES:.c=.o)))
CFLAGS += $(KILN_INCLUDES)
CXXFLAGS += $(KILN_INCLUDES)

define kiln_object_rule
$$(KILN_OBJECT_DIR)/%.o: $(1)/%.c
	@mkdir -p $$(@D)
	$$(CC) $$(CPPFLAGS) $$(CFLAGS) -MMD -MP -c -o $$@ $$<
endef
$(foreach folder,$(kiln_source_folders),$(eval $(call kiln_object_rule,$(folder))))

-include $(wildcard $(KILN_OBJECT_DIR)/*.d)
.DEFAULT_GOAL := $(kiln_ports_goal)
