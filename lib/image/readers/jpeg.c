/* JPEG, baseline or progressive (ITU-T T.81), decoded by stb_image.
 *
 * The segments are walked here first, for the size, the Exif orientation, and what stb_image does
 * not check: the size of Huffman tables, that a scan's tables exist, and that its data is all
 * there.
 */
#include <libdeflate.h>
#include <string.h>

#include "base/endian.h"
#include "image/readers/orientation.h"
#include "image/readers/stb.h"

enum {
    MARKER_BASELINE = 0xC0,
    MARKER_PROGRESSIVE = 0xC2,
    MARKER_HUFFMAN = 0xC4,
    MARKER_LAST_FRAME = 0xCF,
    MARKER_FIRST_RESTART = 0xD0,
    MARKER_LAST_RESTART = 0xD7,
    MARKER_END = 0xD9,
    MARKER_SCAN = 0xDA,
    MARKER_INTERVAL = 0xDD,
    MARKER_EXIF = 0xE1
};

enum {
    MOST_COMPONENTS = 4,
    MOST_SCANS = 256, /* real files have about ten, and each costs a pass over the picture */
    EXIF_PREFIX_BYTES = 6,
    PROBE_BYTES = 32
};

typedef struct component {
    uint8_t id, across, down; /* blocks in a unit of all components */
    bool scanned;
} component_t;

typedef struct jpeg {
    const reading_t *reading;
    size_t at;
    uint32_t width, height, orientation, restart_interval;
    bool progressive;
    component_t components[MOST_COMPONENTS];
    size_t component_count;
    uint32_t most_across, most_down;
    bool has_table[2][16]; /* DC, then AC */
    size_t scan_ends[MOST_SCANS], scan_count;
} jpeg_t;

static bool recognises(bytes_t file) {
    return bytes_hold(file, 0, "\xFF\xD8");
}

static uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

static bool read_frame(jpeg_t *jpeg, uint8_t marker, bytes_t segment) {
    const uint8_t *frame = segment.data;
    if (marker > MARKER_PROGRESSIVE) {
        return reading_unsupported(jpeg->reading, "lossless or arithmetic coding");
    }
    if (jpeg->component_count != 0 || segment.size < 9 || frame[5] > MOST_COMPONENTS ||
        segment.size != 6 + (size_t)3 * frame[5]) {
        return reading_damaged(jpeg->reading, "its frame header is malformed or repeated");
    }
    if (frame[0] != 8) {
        return reading_unsupported(jpeg->reading, "%d-bit samples", frame[0]);
    }
    jpeg->progressive = marker == MARKER_PROGRESSIVE;
    jpeg->height = load_be16(frame + 1);
    jpeg->width = load_be16(frame + 3);
    jpeg->component_count = frame[5];
    for (size_t i = 0; i < jpeg->component_count; i++) {
        const uint8_t *entry = frame + 6 + 3 * i;
        const component_t component = {entry[0], entry[1] >> 4, entry[1] & 15, false};
        jpeg->components[i] = component;
        jpeg->most_across =
            component.across > jpeg->most_across ? component.across : jpeg->most_across;
        jpeg->most_down = component.down > jpeg->most_down ? component.down : jpeg->most_down;
    }
    return reading_check_limits(jpeg->reading, jpeg->width, jpeg->height, 1);
}

static bool read_tables(jpeg_t *jpeg, bytes_t segment) {
    size_t at = 0;
    while (at + 17 <= segment.size) {
        const uint8_t *table = segment.data + at;
        size_t symbols = 0;
        for (size_t length = 1; length <= 16; length++) {
            symbols += table[length];
        }
        if (table[0] >> 4 > 1 || symbols > 256) {
            break;
        }
        jpeg->has_table[table[0] >> 4][table[0] & 15] = true;
        at += 17 + symbols;
    }
    return at == segment.size || reading_damaged(jpeg->reading, "a Huffman table is malformed");
}

static bool is_restart(uint8_t marker) {
    return marker >= MARKER_FIRST_RESTART && marker <= MARKER_LAST_RESTART;
}

/* Moves to the marker that ends a scan's data, which holds `units` blocks or groups of them. */
static bool skip_scan_data(jpeg_t *jpeg, uint32_t units) {
    const bytes_t file = jpeg->reading->file;
    uint32_t restarts = 0;
    for (; jpeg->at + 1 < file.size; jpeg->at++) {
        const uint8_t next = file.data[jpeg->at + 1];
        if (file.data[jpeg->at] != 0xFF || next == 0 || next == 0xFF) {
            continue;
        }
        if (!is_restart(next)) {
            jpeg->scan_ends[jpeg->scan_count++] = jpeg->at;
            return jpeg->restart_interval == 0 ||
                   restarts + 1 >= divide_up(units, jpeg->restart_interval) ||
                   reading_damaged(jpeg->reading, "its pixel data is truncated");
        }
        if (next != MARKER_FIRST_RESTART + restarts++ % 8) {
            return reading_damaged(jpeg->reading, "part of its pixel data is missing");
        }
    }
    return reading_cut_short(jpeg->reading);
}

static component_t *find_component(jpeg_t *jpeg, uint8_t id) {
    for (size_t i = 0; i < jpeg->component_count; i++) {
        if (jpeg->components[i].id == id) {
            return &jpeg->components[i];
        }
    }
    return NULL;
}

static bool read_scan(jpeg_t *jpeg, bytes_t segment) {
    const size_t count = segment.size != 0 ? segment.data[0] : 0;
    if (count == 0 || segment.size != 4 + 2 * count || jpeg->most_across == 0 ||
        jpeg->most_down == 0) {
        return reading_damaged(jpeg->reading, "a scan's header is malformed or misplaced");
    }
    if (jpeg->scan_count == MOST_SCANS) {
        return reading_unsupported(jpeg->reading, "more than %d scans", MOST_SCANS);
    }
    const uint8_t *range = segment.data + 1 + 2 * count;
    const bool needs_dc = !jpeg->progressive || (range[0] == 0 && range[2] >> 4 == 0);
    const bool needs_ac = !jpeg->progressive || range[0] != 0;
    uint32_t across = 1, down = 1;
    for (size_t i = 0; i < count; i++) {
        component_t *component = find_component(jpeg, segment.data[1 + 2 * i]);
        const uint8_t tables = segment.data[2 + 2 * i];
        if (component == NULL || (needs_dc && !jpeg->has_table[0][tables >> 4]) ||
            (needs_ac && !jpeg->has_table[1][tables & 15])) {
            return reading_damaged(jpeg->reading, "a scan names a channel or table that it lacks");
        }
        component->scanned |= needs_dc;
        across = count == 1 ? component->across : 1;
        down = count == 1 ? component->down : 1;
    }
    const uint32_t units = divide_up(jpeg->width * across, 8 * jpeg->most_across) *
                           divide_up(jpeg->height * down, 8 * jpeg->most_down);
    const size_t start = jpeg->at;
    /* A block's mean takes at least a bit, so a small file cannot make us decode a huge picture. */
    return skip_scan_data(jpeg, units) &&
           (!needs_dc || jpeg->at - start >= units / 8 ||
            reading_damaged(jpeg->reading, "its pixel data is truncated"));
}

static bool read_segment(jpeg_t *jpeg, uint8_t marker, bytes_t segment) {
    if (marker == MARKER_HUFFMAN) {
        return read_tables(jpeg, segment);
    }
    if (marker >= MARKER_BASELINE && marker <= MARKER_LAST_FRAME) {
        return read_frame(jpeg, marker, segment);
    }
    if (marker == MARKER_SCAN) {
        return read_scan(jpeg, segment);
    }
    if (marker == MARKER_INTERVAL && segment.size == 2) {
        jpeg->restart_interval = load_be16(segment.data);
    } else if (marker == MARKER_EXIF && segment.size > EXIF_PREFIX_BYTES &&
               bytes_hold(segment, 0, "Exif") && jpeg->orientation == ORIENTATION_UPRIGHT) {
        jpeg->orientation = orientation_from_exif(
            (bytes_t){segment.data + EXIF_PREFIX_BYTES, segment.size - EXIF_PREFIX_BYTES});
    }
    return true;
}

static bool check_complete(const jpeg_t *jpeg) {
    bool complete = jpeg->component_count != 0;
    for (size_t i = 0; i < jpeg->component_count; i++) {
        complete = complete && jpeg->components[i].scanned;
    }
    return complete || reading_damaged(jpeg->reading, "it ends before its pixels");
}

static bool read_segments(jpeg_t *jpeg) {
    const bytes_t file = jpeg->reading->file;
    while (jpeg->at + 2 <= file.size) {
        const uint8_t *start = file.data + jpeg->at;
        if (start[0] != 0xFF || start[1] == 0xFF) { /* padding */
            jpeg->at++;
            continue;
        }
        if (start[1] == MARKER_END) {
            return check_complete(jpeg);
        }
        if (jpeg->at + 4 > file.size || jpeg->at + 2 + load_be16(start + 2) > file.size) {
            break;
        }
        const size_t length = load_be16(start + 2);
        if (length < 2 || start[1] < MARKER_BASELINE || is_restart(start[1])) {
            return reading_damaged(jpeg->reading, "there is no segment at byte %zu", jpeg->at);
        }
        jpeg->at += 2 + length;
        if (!read_segment(jpeg, start[1], (bytes_t){start + 4, length - 2})) {
            return false;
        }
    }
    return reading_cut_short(jpeg->reading);
}

/* stb_image makes up zeros where a scan's data runs out. So the file is also decoded with other
 * bits after each scan: a whole one never reaches them, and gives the same picture. */
static bool checksum_with_other_bits(const jpeg_t *jpeg, const image_t *image, uint32_t *crc) {
    const arena_mark_t mark = arena_mark(jpeg->reading->scratch);
    const bytes_t file = jpeg->reading->file;
    buffer_t probe = {.arena = jpeg->reading->scratch};
    buffer_reserve(&probe, file.size + jpeg->scan_count * PROBE_BYTES);
    size_t copied = 0;
    for (size_t i = 0; i < jpeg->scan_count; i++) {
        size_t end = jpeg->scan_ends[i];
        while (end > copied && file.data[end - 1] == 0xFF) {
            end--;
        }
        buffer_add(&probe, file.data + copied, end - copied);
        memset(buffer_extend(&probe, PROBE_BYTES), 0xD6, PROBE_BYTES);
        copied = end;
    }
    buffer_add(&probe, file.data + copied, file.size - copied);
    const bool decoded = stb_checksum(jpeg->reading, buffer_bytes(&probe), image, crc);
    arena_release(jpeg->reading->scratch, mark);
    return decoded;
}

static bool read_jpeg(const reading_t *reading) {
    jpeg_t jpeg = {.reading = reading, .at = 2, .orientation = ORIENTATION_UPRIGHT};
    if (!read_segments(&jpeg)) {
        return false;
    }
    const bool sideways = orientation_is_sideways(jpeg.orientation);
    if (!reading_begin(reading, sideways ? jpeg.height : jpeg.width,
                       sideways ? jpeg.width : jpeg.height, 1)) {
        return false;
    }
    const image_t *upright = reading->picture->frames;
    const bool is_upright = jpeg.orientation == ORIENTATION_UPRIGHT;
    const image_t stored =
        is_upright ? *upright : image_new(reading->scratch, jpeg.width, jpeg.height);
    uint32_t crc = 0;
    const bool probed = checksum_with_other_bits(&jpeg, &stored, &crc);
    const char *fault = stb_decode(reading, (bytes_t){0}, reading->file, &stored);
    if (fault != NULL) {
        return reading_damaged(reading, "its pixels do not unpack (%s)", fault);
    }
    if (!probed ||
        crc != libdeflate_crc32(0, stored.pixels, image_area(&stored) * sizeof(rgba_t))) {
        return reading_damaged(reading, "its pixel data is truncated");
    }
    if (!is_upright) {
        orientation_apply(jpeg.orientation, &stored, upright);
    }
    return true;
}

const picture_reader_t jpeg_reader = {"JPEG", {".jpg", ".jpeg"}, recognises, read_jpeg};
