/* Makes the call of release 2.0's RDP port, on the N64 pack that it is given. Never edit it. */
#include <stdio.h>
#include <string.h>

#include "game.h"
#include "kiln_rdp.h"

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        fprintf(stderr, "failed: %s\n", #condition);                                               \
        return 1;                                                                                  \
    }

static uint64_t commands[KILN_RDP_LEAST_ROOM];
static uint32_t command_count;

static void drain(kiln_rdp_buffer *buffer) {
    command_count += (uint32_t)(buffer->next - commands);
    buffer->next = commands;
    buffer->end = commands + KILN_RDP_LEAST_ROOM;
}

int main(int argc, char **argv) {
    static uint8_t memory[3][1 << 16] __attribute__((aligned(KILN_ALIGNMENT)));
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    CHECK(file != NULL)
    const size_t size = fread(memory[0], 1, sizeof memory[0], file);
    fclose(file);
    kiln_catalogue catalogue;
    kiln_bundle cave;
    CHECK(kiln_catalogue_open(&catalogue, memory[0], size) == KILN_OK)
    CHECK(kiln_bundle_load(&cave, &catalogue, GAME_LEVEL_CAVE, memory[1], sizeof memory[1]) ==
          KILN_OK)

    kiln_flat_list list;
    kiln_flat_view view;
    memset(&view, 0, sizeof view);
    CHECK(kiln_flat_init(&list, 64, 48, memory[2], sizeof memory[2]) == KILN_OK)
    CHECK(kiln_flat_begin(&list, &cave, &view) == KILN_OK && kiln_flat_end(&list) == KILN_OK)

    kiln_rdp_buffer buffer;
    memset(&buffer, 0, sizeof buffer);
    buffer.next = commands;
    buffer.end = commands + KILN_RDP_LEAST_ROOM;
    buffer.drain = drain;
    CHECK(kiln_rdp_encode_flat(&buffer, &list, true) == KILN_OK)
    drain(&buffer);
    CHECK(command_count > 2 * kiln_flat_measure(&list).rectangles)
    return 0;
}
