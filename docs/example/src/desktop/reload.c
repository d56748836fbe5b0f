#include "reload.h"

#include <stdio.h>

#define MOST_LEVEL_BYTES (1 << 20)

static size_t read_file(const char *path, void *buffer, size_t room) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return 0;
    }
    const size_t size = fread(buffer, 1, room, file);
    fclose(file);
    return size;
}

void reload_if_changed(world *playing, const char *path) {
    /* Two, because the scene points into the one that is being played. */
    static uint32_t files[2][MOST_LEVEL_BYTES / sizeof(uint32_t)];
    static uint32_t spare, last_crc;

    const size_t size = read_file(path, files[spare], sizeof files[spare]);
    const kiln_header *header = (const void *)files[spare];
    if (size < sizeof *header || header->crc32 == last_crc) {
        return;
    }
    last_crc = header->crc32;

    const kiln_camera camera = playing->player.camera;
    kiln_level level;
    const kiln_status status = kiln_level_open(&level, files[spare], size);
    const char *fault = status == KILN_OK ? world_enter(playing, playing->content, &level)
                                          : kiln_status_text(status);
    if (fault != NULL) {
        fprintf(stderr, "game: cannot play %s: %s\n", path, fault);
        return;
    }
    spare = 1 - spare;
    if (world_has_room(playing, camera.x, camera.y, KILN_ONE / 4)) {
        playing->player.camera = camera;
    }
    printf("loaded %s\n", path);
    fflush(stdout);
}
