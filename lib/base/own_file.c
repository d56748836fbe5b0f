#include "base/own_file.h"

#include <string.h>
#include <zlib.h>

#include "base/endian.h"
#include "base/kiln_file.h"
#include "base/path.h"

/* Both have a NUL after them. */
typedef struct pair {
    bytes_t old, fresh;
    bool has_main;
} pair_t;

static const char *text_of(bytes_t file) {
    return (const char *)file.data;
}

bool own_file_is_pack_code(bytes_t file) {
    return text_starts_with(text_of(file), OWN_FILE_KILNPAK) ||
           text_starts_with(text_of(file), OWN_FILE_BUILD);
}

static bool share_lines(const pair_t *pair, uint32_t count) {
    const char *end = text_of(pair->fresh);
    for (; count > 0 && *end != '\0'; count--) {
        end += strspn(end, "\r\n");
        end += strcspn(end, "\r\n");
    }
    const size_t length = (size_t)(end - text_of(pair->fresh));
    return strncmp(text_of(pair->old), text_of(pair->fresh), length) == 0;
}

/* gxtexconv's header, which is only "#define NAME INDEX" for rising indices. A user may write that
 * too, so its .tpl must be there, or one of its names among today's. */
static bool is_id_header(arena_t *arena, const pair_t *pair) {
    static const char directive[] = "#define ";
    bool is_related = pair->has_main;
    int64_t previous = -1;
    for (const char *line = text_of(pair->old); *line != '\0'; line += strspn(line, "\r\n")) {
        const char *text = arena_copy(arena, line, strcspn(line, "\r\n"));
        line += strlen(text);
        const char *gap =
            text_starts_with(text, directive) ? strchr(text + strlen(directive), ' ') : NULL;
        int64_t index = 0;
        if (gap == NULL || !text_to_integer(gap + 1, &index) || index <= previous) {
            return false;
        }
        previous = index;
        const char *start = arena_copy(arena, text, (size_t)(gap + 1 - text));
        is_related = is_related || strstr(text_of(pair->fresh), start) != NULL;
    }
    return is_related;
}

/* kilnpak's header and that of `kiln build` take each other's place along with their pack. */
static bool is_header(arena_t *arena, const pair_t *pair) {
    if (pair->has_main && own_file_is_pack_code(pair->old) && own_file_is_pack_code(pair->fresh)) {
        return true;
    }
    return text_starts_with(text_of(pair->fresh), "/*") ? share_lines(pair, 1)
                                                        : is_id_header(arena, pair);
}

static bool is_text(bytes_t file) {
    for (size_t i = 0; i < file.size; i++) {
        if (file.data[i] < '\t' || (file.data[i] > '\r' && file.data[i] < ' ')) {
            return false;
        }
    }
    return memchr(file.data, '\n', file.size) != NULL || memchr(file.data, '\r', file.size) != NULL;
}

/* The bare palettes of a .bin. Editors save text, RIFF, or 256 colours of three bytes. */
static bool is_palettes(arena_t *arena, const pair_t *pair) {
    enum {
        SHORT_PALETTE = 16 * 2,
        LONG_PALETTE = 256 * 2,
        EDITORS_PALETTE = 256 * 3
    };
    (void)arena;
    const size_t size = pair->old.size;
    if (size % SHORT_PALETTE != 0 || is_text(pair->old) ||
        text_starts_with(text_of(pair->old), "RIFF")) {
        return false;
    }
    return size == pair->fresh.size || size == SHORT_PALETTE || size == LONG_PALETTE ||
           (pair->has_main && size != EDITORS_PALETTE);
}

/* As png_write() makes one, and no editor does: 8-bit RGB or RGBA, a single IDAT from zlib at a
 * fast level and no other chunk, and every row predicted from the left. */
static bool is_picture(arena_t *arena, const pair_t *pair) {
    static const uint8_t start[16] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    static const uint8_t data_start[6] = "IDAT\x78\x5E";
    enum {
        WIDTH = 16,
        HEIGHT = 20,
        DEPTH = 24,
        TYPE = 25,
        DATA_LENGTH = 33,
        DATA = 41,
        OVERHEAD = DATA + 4 + 12,
        RGB = 2,
        RGBA = 6,
        FROM_THE_LEFT = 1,
        HIGHEST_RATIO = 1032
    };
    const uint8_t *file = pair->old.data;
    const size_t size = pair->old.size;
    if (size <= OVERHEAD || memcmp(file, start, sizeof start) != 0 || file[DEPTH] != 8 ||
        (file[TYPE] != RGB && file[TYPE] != RGBA) ||
        load_be32(file + DATA_LENGTH) != size - OVERHEAD ||
        memcmp(file + DATA_LENGTH + 4, data_start, sizeof data_start) != 0) {
        return false;
    }
    const uint64_t row = 1 + (uint64_t)load_be32(file + WIDTH) * (file[TYPE] == RGB ? 3 : 4);
    const uint64_t height = load_be32(file + HEIGHT);
    if (height > (uint64_t)size * HIGHEST_RATIO / row || height > UINT32_MAX / row) {
        return false;
    }
    uLongf unpacked = (uLongf)(row * height);
    uint8_t *rows = ARENA_NEW(arena, uint8_t, unpacked);
    bool is_ours = uncompress(rows, &unpacked, file + DATA, (uLong)(size - OVERHEAD)) == Z_OK;
    for (uint64_t y = 0; y < height && is_ours; y++) {
        is_ours = rows[y * row] == FROM_THE_LEFT;
    }
    return is_ours;
}

/* Its second line says what kind it is. */
static bool is_json(arena_t *arena, const pair_t *pair) {
    (void)arena;
    return share_lines(pair, 2);
}

bool own_file_recognised(arena_t *arena, const job_output_t *output, bytes_t old, bool has_main) {
    static const struct {
        const char *extension;
        bool (*recognises)(arena_t *arena, const pair_t *pair);
    } kinds[] = {
        {".h", is_header}, {".pal", is_palettes}, {".png", is_picture}, {".json", is_json}};
    const pair_t pair = {old, output->bytes, has_main};
    if (old.size == 0 ||
        (old.size == pair.fresh.size && memcmp(old.data, pair.fresh.data, old.size) == 0)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (path_has_extension(output->path, kinds[i].extension)) {
            return kinds[i].recognises(arena, &pair);
        }
    }
    return kiln_file_has_magic(old) && kiln_file_has_magic(pair.fresh);
}
