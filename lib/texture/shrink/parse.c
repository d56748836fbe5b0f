/* Chooses units by a Viterbi search for the least error plus priced bits, with LZ4's costs.
 *
 * A path is made of literals, runs of one value, and copies of earlier units. Each lane follows one
 * run or one distance of copy, and patches.h keeps the lanes supplied with likely ones. The values
 * always hold the best path so far, which is what later copies read.
 */
#include <string.h>

#include "base/vectorise.h"
#include "texture/shrink/patches.h"

enum {
    LANES = 32,
    MATCH_BYTES = 4, /* the shortest */
    MATCH_BITS = 25, /* a little over its three bytes, since literals serve later copies better */
    LONG_MATCH_BYTES = 19, /* from which its length takes another byte */
    MOST_LENGTH = 2048,    /* which bounds the time to retrace a path */
    NEAREST_COPY = 16,     /* any nearer, and the units that it reads are still unsettled */
    TRACE_EVERY = 4,
    SETTLED = 12,  /* units back, from where patches are remembered */
    RUN = 1 << 16, /* a source is RUN plus a value, or a distance, or 0 for a literal */
    SCALES = 2,    /* of patches, which are looked up in turn */
    AHEAD = 2,     /* where, so that a copy may start before its patch */
    OFFERS = 2,
    MOST_LEAN = 16,
    NEVER = 8 * AIM_FORBIDDEN
};

typedef struct step {
    uint32_t source, length;
} step_t;

/* Costs are counted from that of the best path so far. */
typedef struct lanes {
    int32_t costs[LANES];                  /* of the best path that ends in this lane's match */
    int32_t young[MATCH_BYTES - 1][LANES]; /* of its matches that are still too short */
    int32_t lengths[LANES];
    uint32_t sources[LANES];
    int32_t reads[LANES];   /* where in the values it reads next */
    int32_t strides[LANES]; /* 0 for a run, whose value is kept after the others */
    bool is_wanted[LANES];
    uint32_t next; /* to be replaced */
} lanes_t;

typedef struct parser {
    const unit_stream_t *stream;
    int32_t price;
    lanes_t lanes;
    uint8_t *lane_of;   /* each source, plus one */
    step_t *last_steps; /* of the best path to each place */
    bool *is_joint;     /* whether the traced path has a step that ends there */
    uint32_t *pending;  /* the ends of the steps to trace */
    size_t traced, last_start;
    uint32_t last_source;
    uint16_t *values;
    uint32_t *sources; /* of each value */
    tone_t *chosen;
    patches_t *patches[SCALES];
} parser_t;

/* Gives `source` a lane, in place of one that is neither asked for nor doing well. */
STEP void propose(parser_t *parser, size_t at, uint32_t source) {
    lanes_t *lanes = &parser->lanes;
    if (source < RUN && (source < NEAREST_COPY || source > at || source > parser->stream->window)) {
        return;
    }
    if (parser->lane_of[source] != 0) {
        lanes->is_wanted[parser->lane_of[source] - 1] = true;
        return;
    }
    uint32_t lane = lanes->next;
    for (size_t tries = 0; tries < LANES / 4; tries++, lane = lane + 1 < LANES ? lane + 1 : 0) {
        if (!lanes->is_wanted[lane] && lanes->costs[lane] > parser->price * MATCH_BITS / 2) {
            break;
        }
        lanes->is_wanted[lane] = false;
    }
    lanes->next = lane + 1 < LANES ? lane + 1 : 0;
    parser->lane_of[lanes->sources[lane]] = 0;
    parser->lane_of[source] = (uint8_t)(lane + 1);
    lanes->sources[lane] = source;
    lanes->costs[lane] = NEVER;
    for (size_t age = 0; age < MATCH_BYTES - 1; age++) {
        lanes->young[age][lane] = NEVER;
    }
    lanes->strides[lane] = source < RUN;
    lanes->reads[lane] = (int32_t)(source < RUN ? at - source : parser->stream->count + lane);
    parser->values[parser->stream->count + lane] = (uint16_t)source;
}

STEP void supply(parser_t *parser, size_t at) {
    const unit_stream_t *stream = parser->stream;
    const size_t ahead = at + AHEAD;
    if (ahead < stream->count) {
        uint32_t starts[OFFERS];
        const uint32_t found = patches_find(parser->patches[at % SCALES], ahead, OFFERS, starts);
        for (size_t i = 0; i < found; i++) {
            propose(parser, at, (uint32_t)(ahead - starts[i]));
        }
    }
    const unit_t *unit = &stream->units[at];
    propose(parser, at, unit->above);
    if (at % 2 == 0) {
        const uint32_t plain = stream->units[ahead < stream->count ? ahead : at].plain;
        propose(parser, at, RUN + (stream->bits == 4 ? (plain >> 4) * 0x11 : plain));
    }
}

STEP uint8_t lean(int32_t level, int32_t missed) {
    const int32_t most = MOST_LEAN;
    const int32_t pull = (missed < -most ? -most : missed > most ? most : missed) / 4;
    return (uint8_t)(level + pull < 0 ? 0 : level + pull > 255 ? 255 : level + pull);
}

/* Aims a little against what the unit above missed by, so that errors do not join into stains. */
STEP void take_aim(const parser_t *parser, size_t at, aim_t *aims) {
    const unit_stream_t *stream = parser->stream;
    const size_t above = stream->units[at].above;
    for (uint32_t texel = 0; texel < unit_texels(stream); texel++) {
        aim_t aim = stream->aims[at * unit_texels(stream) + texel];
        if (above >= 2 * TRACE_EVERY && above <= at && aim.colour.a != 0) {
            const rgba_t wanted = stream->aims[(at - above) * unit_texels(stream) + texel].colour;
            const rgba_t shown =
                stream->colours[unit_entry(stream, at - above, parser->values[at - above], texel)];
            if (wanted.a != 0) {
                aim.colour.r = lean(aim.colour.r, wanted.r - shown.r);
                aim.colour.g = lean(aim.colour.g, wanted.g - shown.g);
                aim.colour.b = lean(aim.colour.b, wanted.b - shown.b);
            }
        }
        aims[texel] = aim;
    }
}

STEP int32_t unit_error(const unit_stream_t *stream, size_t at, const aim_t *aims, uint32_t value) {
    int32_t error = 0;
    for (uint32_t texel = 0; texel < unit_texels(stream); texel++) {
        const rgba_t shown = stream->colours[unit_entry(stream, at, value, texel)];
        error += aim_error(aims[texel], shown.r, shown.g, shown.b, shown.a);
    }
    return error;
}

STEP void measure_colours(aim_t aim, const rgba_t *restrict colours, size_t count,
                          int32_t *restrict errors) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t key = colour_key(colours[i]);
        errors[i] = aim_error(aim, (int32_t)(key & 255), (int32_t)(key >> 8 & 255),
                              (int32_t)(key >> 16 & 255), (int32_t)(key >> 24));
    }
}

STEP void measure_lanes(const parser_t *parser, size_t at, const aim_t *aims,
                        int32_t *restrict errors) {
    const unit_stream_t *stream = parser->stream;
    const rgba_t *colours = stream->colours + stream->units[at].colours;
    const int32_t *reads = parser->lanes.reads;
    if (stream->bits == 4) {
        int32_t halves[2][16];
        measure_colours(aims[0], colours, 16, halves[0]);
        measure_colours(aims[1], colours, 16, halves[1]);
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint32_t value = parser->values[reads[lane]];
            errors[lane] = halves[0][value >> 4] + halves[1][value & 15];
        }
    } else {
        rgba_t shown[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            shown[lane] = colours[parser->values[reads[lane]]];
        }
        measure_colours(aims[0], shown, LANES, errors);
    }
}

/* Takes every lane over the unit at `at`, and records the best way past it. */
STEP void advance(parser_t *parser, size_t at, int32_t unit_bytes) {
    lanes_t *restrict lanes = &parser->lanes;
    const int32_t shortest = MATCH_BYTES / unit_bytes;
    const int32_t long_length = (LONG_MATCH_BYTES + unit_bytes - 1) / unit_bytes;
    const int32_t byte = 8 * parser->price;
    const int32_t opening = parser->price * MATCH_BITS;
    int32_t errors[LANES];
    aim_t aims[2] = {0};
    take_aim(parser, at, aims);
    measure_lanes(parser, at, aims, errors);

    const int32_t literal =
        unit_error(parser->stream, at, aims, parser->stream->units[at].plain) + byte * unit_bytes;
    int32_t best = literal;
    for (size_t lane = 0; lane < LANES; lane++) {
        const int32_t length = lanes->lengths[lane] + 1;
        const int32_t longer = lanes->costs[lane] + (length == long_length ? byte : 0) +
                               (length > MOST_LENGTH ? NEVER : 0);
        const int32_t fresh = lanes->young[shortest - 2][lane];
        lanes->lengths[lane] = fresh < longer ? shortest : length;
        lanes->costs[lane] = (fresh < longer ? fresh : longer) + errors[lane];
        best = lanes->costs[lane] < best ? lanes->costs[lane] : best;
    }
    int32_t winner = -1;
    for (int32_t lane = 0; lane < LANES; lane++) {
        const int32_t rank = lanes->costs[lane] == best ? lanes->lengths[lane] << 8 | lane : -1;
        winner = rank > winner ? rank : winner;
    }
    parser->last_steps[at + 1] =
        winner < 0 ? (step_t){0, 1} : (step_t){lanes->sources[winner & 255], (uint32_t)winner >> 8};
    for (int32_t age = shortest - 2; age > 0; age--) {
        for (size_t lane = 0; lane < LANES; lane++) {
            lanes->young[age][lane] = lanes->young[age - 1][lane] + errors[lane] - best;
        }
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        const int32_t cost = lanes->costs[lane] - best;
        lanes->costs[lane] = cost < NEVER ? cost : NEVER;
        /* A run needs one literal to repeat. */
        lanes->young[0][lane] =
            opening + (lanes->strides[lane] == 0 ? byte * unit_bytes : 0) + errors[lane] - best;
        lanes->reads[lane] += lanes->strides[lane];
    }
}

STEP void write_value(parser_t *parser, size_t at, uint32_t source) {
    const unit_stream_t *stream = parser->stream;
    uint32_t value = source == 0     ? stream->units[at].plain
                     : source >= RUN ? source - RUN
                                     : parser->values[at - source];
    /* What a copy reads may have changed since it was judged. */
    if (source != 0 &&
        unit_error(stream, at, stream->aims + at * unit_texels(stream), value) >= AIM_FORBIDDEN) {
        value = stream->units[at].plain;
    }
    parser->values[at] = (uint16_t)value;
    parser->sources[at] = source;
    tone_t tone = parser->chosen[at];
    for (uint32_t texel = 0; texel < unit_texels(stream); texel++) {
        tone = tone_add(tone, stream->colours[unit_entry(stream, at, value, texel)]);
    }
    parser->chosen[at + 1] = tone;
    parser->is_joint[at + 1] = false;
}

/* Makes the values those of the best path to `end`, from where it leaves the last one traced. */
STEP void trace(parser_t *parser, size_t end) {
    size_t count = 0;
    size_t start = end;
    for (; !parser->is_joint[start]; start -= parser->last_steps[start].length) {
        parser->pending[count++] = (uint32_t)start;
    }
    for (bool is_first = true; count > 0; is_first = false) {
        const size_t stop = parser->pending[--count];
        const uint32_t source = parser->last_steps[stop].source;
        size_t at = start;
        if (is_first && start == parser->last_start && source == parser->last_source &&
            stop > parser->traced) {
            at = parser->traced;
            parser->is_joint[at] = at == start;
        }
        for (; at < stop; at++) {
            write_value(parser, at, source);
        }
        parser->is_joint[stop] = true;
        parser->last_start = start;
        parser->last_source = source;
        start = stop;
    }
    parser->traced = end;
}

STEP void remember(parser_t *parser, size_t at) {
    for (size_t scale = 0; scale < SCALES; scale++) {
        const size_t length = PATCH_CELLS * (scale + 1);
        if (at < SETTLED + length) {
            continue;
        }
        /* A patch within one copy is known already, and so is any but the first of a run. */
        const size_t start = at - SETTLED - length;
        const uint32_t source = parser->sources[start];
        if (source == 0 || source != parser->sources[start + length - 1] ||
            (source >= RUN && (start == 0 || source != parser->sources[start - 1]))) {
            patches_add(parser->patches[scale], parser->chosen, start);
        }
    }
}

STEP void parse(parser_t *parser) {
    const size_t count = parser->stream->count;
    for (size_t at = 0; at < count; at++) {
        supply(parser, at);
        if (parser->stream->bits == 16) {
            advance(parser, at, 2);
        } else {
            advance(parser, at, 1);
        }
        if ((at + 1) % TRACE_EVERY == 0 || at + 1 == count) {
            trace(parser, at + 1);
        }
        remember(parser, at);
    }
}

FOR_AVX2 static void parse_avx2(parser_t *parser) {
    parse(parser);
}

static const tone_t *wanted_tones(arena_t *arena, const unit_stream_t *stream) {
    tone_t *tones = ARENA_NEW(arena, tone_t, stream->count + 1);
    const aim_t *aim = stream->aims;
    for (size_t at = 0; at < stream->count; at++, aim += unit_texels(stream)) {
        tones[at + 1] = tone_add(tones[at], aim[0].colour);
        if (unit_texels(stream) == 2) {
            tones[at + 1] = tone_add(tones[at + 1], aim[aim[1].weight != 0].colour);
        }
    }
    return tones;
}

void units_parse(arena_t *scratch, const unit_stream_t *stream, int32_t price, bool simd,
                 uint16_t *values) {
    const size_t count = stream->count;
    parser_t parser = {
        .stream = stream,
        .price = price,
        .lane_of = ARENA_NEW(scratch, uint8_t, 2 * RUN),
        .last_steps = ARENA_NEW(scratch, step_t, count + 1),
        .is_joint = ARENA_NEW(scratch, bool, count + 1),
        .pending = ARENA_NEW(scratch, uint32_t, count),
        .values = ARENA_NEW(scratch, uint16_t, count + LANES),
        .sources = ARENA_NEW(scratch, uint32_t, count),
        .chosen = ARENA_NEW(scratch, tone_t, count + 1),
    };
    parser.is_joint[0] = true;
    const tone_t *wanted = wanted_tones(scratch, stream);
    for (size_t scale = 0; scale < SCALES; scale++) {
        parser.patches[scale] = patches_create(scratch, stream, wanted, (uint32_t)scale + 1, simd);
    }
    /* Until it is needed, each lane follows a run of the first value. */
    for (size_t lane = 0; lane < LANES; lane++) {
        parser.lanes.sources[lane] = RUN + stream->units[0].plain;
        parser.lanes.reads[lane] = (int32_t)(count + lane);
        parser.values[count + lane] = stream->units[0].plain;
        parser.lanes.costs[lane] = NEVER;
        for (size_t age = 0; age < MATCH_BYTES - 1; age++) {
            parser.lanes.young[age][lane] = NEVER;
        }
    }
    if (simd) {
        parse_avx2(&parser);
    } else {
        parse(&parser);
    }
    memcpy(values, parser.values, count * sizeof *values);
}
