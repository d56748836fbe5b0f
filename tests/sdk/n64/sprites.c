/* Loads and draws 0.sprite, 1.sprite and so on with libdragon's own calls. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <system.h>
#include <unistd.h>

#include "rom.h"

enum {
    SIDE = 32,
    ZOOM = 4, /* since IHQ is true only close up */
    WIDTH = 144,
    HEIGHT = 128
};

/* libdragon unpacks a file of the cartridge while it is still arriving, which MAME cannot follow.
 * So "ram:/" gives it the same files from memory, one at a time. */
static struct {
    uint8_t data[8192] __attribute__((aligned(16)));
    size_t size, at;
} opened;

static void *ram_open(char *name, int flags) {
    (void)flags;
    const int file = dfs_open(name);
    opened.size = (size_t)dfs_read(opened.data, 1, sizeof opened.data, (uint32_t)file);
    dfs_close((uint32_t)file);
    opened.at = 0;
    return &opened;
}

static int ram_fstat(void *file, struct stat *status) {
    (void)file;
    *status = (struct stat){.st_mode = S_IFREG, .st_size = (off_t)opened.size};
    return 0;
}

static int ram_lseek(void *file, int offset, int whence) {
    (void)file;
    opened.at = (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? opened.at : opened.size) + offset;
    return (int)opened.at;
}

static int ram_read(void *file, uint8_t *to, int wanted) {
    (void)file;
    const size_t count =
        opened.size - opened.at < (size_t)wanted ? opened.size - opened.at : (size_t)wanted;
    memcpy(to, opened.data + opened.at, count);
    opened.at += count;
    return (int)count;
}

static int ram_close(void *file) {
    (void)file;
    return 0;
}

int main(void) {
    static filesystem_t ram = {.open = ram_open,
                               .fstat = ram_fstat,
                               .lseek = ram_lseek,
                               .read = ram_read,
                               .close = ram_close};
    rom_start();
    attach_filesystem("ram:/", &ram);
    asset_init_compression(2);
    asset_init_compression(3);
    surface_t screen = surface_alloc(FMT_RGBA32, WIDTH, HEIGHT);
    for (uint32_t number = 0;; number++) {
        char name[24];
        snprintf(name, sizeof name, "ram:/%u.sprite", (unsigned)number);
        if (dfs_rom_addr(name + sizeof "ram:") == 0) {
            rom_finish();
        }
        sprite_t *sprite = sprite_load(name);
        rdpq_attach(&screen, NULL);
        rom_clear(&screen, 0x000000FF);
        rdpq_set_mode_standard();
        rdpq_mode_filter(FILTER_BILINEAR);
        rdpq_sprite_upload(TILE0, sprite, NULL);
        rdpq_texture_rectangle_scaled(TILE0, 0, 0, SIDE * ZOOM, SIDE * ZOOM, 0, 0, SIDE, SIDE);
        rdpq_detach_wait();
        rom_save("sprite", number, &screen);
        sprite_free(sprite);
    }
}
