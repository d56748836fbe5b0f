#include "texture/program_marks.h"

#include <string.h>

#include "base/os/os.h"

/* Every sprite pays for this search, so it stops only at a letter that is rare in machine code. */
typedef struct sought {
    char text[OS_PIECE_OVERLAP];
    size_t rare; /* that letter's place in the text */
} sought_t;

static const sought_t texts[MARK_COUNT] = {
    [MARK_KILN] = {LIBDRAGON_RUNNING_VARIABLE, 0},
    [MARK_DCA3] = {"DCA3", 3},
    [MARK_DCA5] = {"DCA5", 3},
    [MARK_IHQ_CUT_OUTS] = {"IHQ: found transparent", 2},
    [MARK_SHQ] = {"SHQ", 2},
};

static bool holds(bytes_t piece, const sought_t *sought) {
    const size_t length = strlen(sought->text);
    for (size_t start = 0; start + length <= piece.size; start++) {
        const uint8_t *letter = memchr(piece.data + start + sought->rare,
                                       sought->text[sought->rare], piece.size - length - start + 1);
        if (letter == NULL) {
            return false;
        }
        start = (size_t)(letter - piece.data) - sought->rare;
        if (memcmp(piece.data + start, sought->text, length) == 0) {
            return true;
        }
    }
    return false;
}

static void search_piece(void *context, bytes_t piece) {
    program_marks_t *marks = context;
    for (size_t i = 0; i < MARK_COUNT; i++) {
        marks->has[i] = marks->has[i] || holds(piece, &texts[i]);
    }
}

program_marks_t program_marks_of(const char *path) {
    program_marks_t marks = {0};
    return os_read_pieces(path, search_piece, &marks) == OS_OK ? marks : (program_marks_t){0};
}
