# Read after the example's libdragon.mk or libogc.mk.
WRAPPED := game_advance world_look
ifdef N64_LDFLAGS
N64_LDFLAGS += $(addprefix --wrap=,$(WRAPPED) rdpq_init rdpq_detach_show)
else
LIBS += $(WRAPPED:%=-Wl,--wrap=%) -Wl,--wrap=GX_DrawDone
endif
