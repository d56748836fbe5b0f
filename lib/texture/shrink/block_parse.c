/* Chooses the halves of each CMPR part in turn, for the least error plus priced bits, with
 * deflate's costs. Three lists of earlier parts offer likely halves: by how the whole part looks,
 * by its ends, and by its selectors.
 */
#include "base/endian.h"
#include "texture/shrink/blocks.h"
#include "texture/shrink/nearest.h"
#include "texture/shrink/part.h"

enum {
    BIT = 16, /* rates are in sixteenths */
    LOOK_AXES = CMPR_TEXELS + 4,
    END_AXES = 2 * CMPR_CHANNELS,
    RECENT = 64, /* parts, which are cheaper to refer to, and so are searched apart */
    MOST_OFFERS = 2 * NEAREST_LANES,
    KEPT_ENDS = 3,
    DISTANCE_BITS = 6, /* of a copy, beyond the logarithm of its distance */
    TWO_COPIES_BITS = 24,
    RECOUNT_EVERY = 32,
    SYMBOL_HALF = 256, /* after the bytes, the lengths of copies */
    SYMBOL_WHOLE,
    SYMBOLS
};

typedef enum list {
    LOOKS,
    ENDS,
    SELECTORS,
    LISTS
} list_t;

static const struct {
    uint32_t axes;
    uint32_t offers; /* from the recent parts, and again from the older */
    uint32_t reach;  /* how many older parts are searched */
} plans[LISTS] = {{LOOK_AXES, 6, 1024}, {END_AXES, 8, 2048}, {CMPR_TEXELS, 5, 512}};

/* A distance is in parts, and 0 for a half that is new. */
typedef struct choice {
    uint32_t ends, selectors;
    uint32_t ends_distance, selectors_distance;
    int32_t cost;
} choice_t;

typedef struct offered_ends {
    ends_t ends;
    uint32_t distance;
    int32_t cost; /* of its bits */
} offered_ends_t;

typedef struct offered_selectors {
    selectors_t selectors;
    uint32_t distance;
    int32_t cost;
} offered_selectors_t;

typedef struct parser {
    int32_t price;
    uint8_t *bytes;
    uint32_t at;
    vectors_t lists[LISTS];
    uint32_t counts[SYMBOLS];
    int32_t costs[SYMBOLS];
    uint32_t last_distance; /* of the selectors just before, whose copy can go on for nothing */
    part_t part;
    choice_t best;
} parser_t;

/* In sixteenths, and straight between the powers of two. */
STEP int32_t rough_log2(uint32_t number) {
    int32_t whole = 0;
    for (uint32_t shift = 16; shift != 0; shift /= 2) {
        whole += number >> whole >> shift != 0 ? (int32_t)shift : 0;
    }
    return (whole - 1) * BIT + (int32_t)((uint64_t)number * BIT >> whole);
}

static void recount(parser_t *parser) {
    uint32_t total = 0;
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++) {
        total += parser->counts[symbol];
    }
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++) {
        parser->costs[symbol] =
            (rough_log2(total) - rough_log2(parser->counts[symbol])) * parser->price / BIT;
    }
}

STEP int32_t literal_cost(const parser_t *parser, uint32_t half) {
    return parser->costs[half >> 24] + parser->costs[half >> 16 & 255] +
           parser->costs[half >> 8 & 255] + parser->costs[half & 255];
}

STEP int32_t distance_cost(const parser_t *parser, uint32_t distance) {
    return (rough_log2(distance) + DISTANCE_BITS * BIT) * parser->price / BIT;
}

STEP uint32_t half_at(const parser_t *parser, uint32_t distance, size_t half) {
    return load_be32(parser->bytes + (2 * (size_t)(parser->at - distance) + half) * HALF_BYTES);
}

STEP void offer_ends(const parser_t *parser, uint32_t bits, uint32_t distance,
                     offered_ends_t *offer) {
    ends_load(&parser->part, bits, &offer->ends);
    offer->distance = distance;
    offer->cost = distance == 0 ? literal_cost(parser, bits)
                  : distance == parser->last_distance
                      ? parser->price * 2
                      : parser->costs[SYMBOL_HALF] + distance_cost(parser, distance);
}

STEP void offer_selectors(const parser_t *parser, uint32_t bits, uint32_t distance,
                          offered_selectors_t *offer) {
    selectors_load(bits, &offer->selectors);
    offer->distance = distance;
    offer->cost = distance == 0 ? literal_cost(parser, bits)
                                : parser->costs[SYMBOL_HALF] + distance_cost(parser, distance);
}

STEP void consider(parser_t *parser, const offered_ends_t *ends,
                   const offered_selectors_t *selectors) {
    const bool is_whole = ends->distance != 0 && ends->distance == selectors->distance;
    const int32_t longer = parser->costs[SYMBOL_WHOLE] - parser->costs[SYMBOL_HALF];
    int32_t cost = ends->cost + (!is_whole                                 ? selectors->cost
                                 : ends->distance == parser->last_distance ? parser->price / 2
                                                                           : longer);
    const int32_t error = part_error(&ends->ends, &selectors->selectors);
    if (error >= AIM_FORBIDDEN || cost + error >= parser->best.cost) {
        return;
    }
    cost += error + part_tint(&parser->part, &ends->ends, &selectors->selectors);
    if (cost < parser->best.cost) {
        parser->best = (choice_t){ends->ends.bits, selectors->selectors.bits, ends->distance,
                                  selectors->distance, cost};
    }
}

/* New selectors for these ends: each row takes the byte with the least error plus cost. */
STEP void consider_new_selectors(parser_t *parser, const offered_ends_t *ends,
                                 offered_selectors_t *offer) {
    uint32_t bits = 0;
    for (size_t t = 0; t < CMPR_TEXELS; t += 4) {
        const int32_t(*errors)[CMPR_TEXELS] = ends->ends.errors;
        int32_t right[16], least[16];
        for (size_t pair = 0; pair < 16; pair++) {
            right[pair] = errors[pair / 4][t + 2] + errors[pair % 4][t + 3];
            least[pair] = INT32_MAX;
        }
        for (int32_t left = 0; left < 16; left++) {
            const int32_t error = errors[left / 4][t] + errors[left % 4][t + 1];
            for (int32_t pair = 0; pair < 16; pair++) {
                const int32_t cost = error + right[pair] + parser->costs[16 * left + pair];
                const int32_t key = (cost < AIM_FORBIDDEN ? cost : AIM_FORBIDDEN) << 8 | 16 * left;
                least[pair] = key < least[pair] ? key : least[pair];
            }
        }
        int32_t best = INT32_MAX;
        for (int32_t pair = 0; pair < 16; pair++) {
            best = (least[pair] | pair) < best ? least[pair] | pair : best;
        }
        bits = bits << 8 | ((uint32_t)best & 255);
    }
    offer_selectors(parser, bits, 0, offer);
    consider(parser, ends, offer);
}

/* Gives the distances of parts that are like `query`. */
STEP uint32_t find(const parser_t *parser, list_t list, const int16_t *query, uint32_t *distances) {
    const uint32_t at = parser->at;
    const uint32_t most = plans[list].offers, reach = plans[list].reach;
    const uint32_t recent = at > RECENT ? (at - RECENT) / NEAREST_LANES * NEAREST_LANES : 0;
    const uint32_t oldest = recent > reach ? recent - reach : 0;
    const vectors_t *vectors = &parser->lists[list];
    uint32_t found = vectors_search(vectors, query, recent, at - recent, most, distances);
    found += vectors_search(vectors, query, oldest, recent - oldest, most, distances + found);
    for (size_t i = 0; i < found; i++) {
        distances[i] = at - distances[i];
    }
    return found;
}

/* The brightness of each texel, and the mean hue of the top and the bottom. */
STEP void describe_look(const int32_t channels[CMPR_CHANNELS][CMPR_TEXELS], int16_t *vector) {
    int32_t hues[4] = {0};
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        vector[t] = (int16_t)((channels[0][t] + channels[1][t] + channels[2][t]) / 3);
        hues[t / 8] += channels[0][t] - channels[2][t];
        hues[2 + t / 8] += channels[0][t] + channels[2][t] - 2 * channels[1][t];
    }
    for (size_t i = 0; i < 4; i++) {
        vector[CMPR_TEXELS + i] = (int16_t)(hues[i] / (i < 2 ? 5 : 7));
    }
}

/* The middle of the line counts for more than its length. */
STEP void describe_ends(const rgba_t *palette, int16_t *vector) {
    const rgba_t a = palette[0], b = palette[1];
    const int32_t values[END_AXES] = {a.r + b.r,       a.g + b.g,       a.b + b.b,
                                      (a.r - b.r) / 2, (a.g - b.g) / 2, (a.b - b.b) / 2};
    for (size_t i = 0; i < END_AXES; i++) {
        vector[i] = (int16_t)values[i];
    }
}

/* Where each texel lies along the line of these ends, in 64ths. */
STEP void describe_places(const part_t *part, const rgba_t *palette, int16_t *vector) {
    const rgba_t from = palette[0], to = palette[1];
    const int32_t red = to.r - from.r, green = to.g - from.g, blue = to.b - from.b;
    const int32_t length = red * red + green * green + blue * blue + 1;
    const int32_t scale = (1 << 22) / length;
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        const int32_t along = (part->channels[0][t] - from.r) * red +
                              (part->channels[1][t] - from.g) * green +
                              (part->channels[2][t] - from.b) * blue;
        const int32_t held = along < -length ? -length : along > 2 * length ? 2 * length : along;
        vector[t] = (int16_t)(held * scale / (1 << 16));
    }
}

STEP void consider_whole(parser_t *parser, uint32_t distance) {
    offered_ends_t ends;
    offered_selectors_t selectors;
    offer_ends(parser, half_at(parser, distance, 0), distance, &ends);
    offer_selectors(parser, half_at(parser, distance, 1), distance, &selectors);
    consider(parser, &ends, &selectors);
}

STEP void consider_wholes(parser_t *parser) {
    int16_t query[LOOK_AXES];
    uint32_t distances[MOST_OFFERS];
    describe_look((const int32_t(*)[CMPR_TEXELS])parser->part.channels, query);
    const uint32_t found = find(parser, LOOKS, query, distances);
    for (size_t i = 0; i < found; i++) {
        consider_whole(parser, distances[i]);
    }
    if (parser->last_distance != 0) {
        consider_whole(parser, parser->last_distance);
    }
}

/* Keeps the most promising earlier ends, best first. `kept` has room for one more. Returns how
 * many. */
STEP size_t find_ends(const parser_t *parser, const ends_t *plain, offered_ends_t *kept) {
    int16_t query[END_AXES];
    uint32_t distances[MOST_OFFERS + 1];
    describe_ends(plain->palette, query);
    uint32_t found = find(parser, ENDS, query, distances);
    if (parser->last_distance != 0) {
        distances[found++] = parser->last_distance;
    }
    size_t count = 0;
    for (size_t i = 0; i < found; i++) {
        offered_ends_t offer;
        offer_ends(parser, half_at(parser, distances[i], 0), distances[i], &offer);
        size_t place = count;
        for (; place > 0 &&
               offer.cost + offer.ends.least < kept[place - 1].cost + kept[place - 1].ends.least;
             place--) {
            kept[place] = kept[place - 1];
        }
        if (place < KEPT_ENDS) {
            kept[place] = offer;
            count += count < KEPT_ENDS;
        }
    }
    return count;
}

STEP size_t find_selectors(const parser_t *parser, const ends_t *ends,
                           offered_selectors_t *offers) {
    int16_t query[CMPR_TEXELS];
    uint32_t distances[MOST_OFFERS];
    describe_places(&parser->part, ends->palette, query);
    const uint32_t found = find(parser, SELECTORS, query, distances);
    for (size_t i = 0; i < found; i++) {
        offer_selectors(parser, half_at(parser, distances[i], 1), distances[i], &offers[i]);
    }
    return found;
}

STEP void consider_new_ends(parser_t *parser, const offered_selectors_t *selectors) {
    uint32_t bits = 0;
    if (part_fit_ends(&parser->part, &selectors->selectors, &bits)) {
        offered_ends_t ends;
        offer_ends(parser, bits, 0, &ends);
        consider(parser, &ends, selectors);
    }
}

STEP void choose(parser_t *parser) {
    offered_ends_t plain, ends[KEPT_ENDS + 1];
    offered_selectors_t own, selectors[MOST_OFFERS];
    offer_ends(parser, half_at(parser, 0, 0), 0, &plain);
    offer_selectors(parser, half_at(parser, 0, 1), 0, &own);
    parser->best = (choice_t){plain.ends.bits, own.selectors.bits, 0, 0, INT32_MAX};
    consider(parser, &plain, &own);
    consider_wholes(parser);
    if (parser->best.cost < parser->price * TWO_COPIES_BITS) {
        return; /* less than the bits of anything else */
    }
    consider_new_selectors(parser, &plain, &own);
    consider_new_ends(parser, &own);
    const size_t selector_count = find_selectors(parser, &plain.ends, selectors);
    for (size_t i = 0; i < selector_count; i++) {
        consider_new_ends(parser, &selectors[i]);
    }
    const size_t end_count = find_ends(parser, &plain.ends, ends);
    for (size_t i = 0; i < end_count && ends[i].cost + ends[i].ends.least < parser->best.cost;
         i++) {
        consider_new_selectors(parser, &ends[i], &own);
        for (size_t j = 0; j < selector_count; j++) {
            consider(parser, &ends[i], &selectors[j]);
        }
    }
}

STEP void count_half(parser_t *parser, uint32_t half, uint32_t distance) {
    parser->counts[SYMBOL_HALF] += distance != 0;
    for (uint32_t shift = 0; shift < 32 && distance == 0; shift += 8) {
        parser->counts[half >> shift & 255]++;
    }
}

/* A copy takes the place of its original in a list, since it is nearer. */
STEP void enlist(parser_t *parser, list_t list, const int16_t *vector, uint32_t distance) {
    if (distance != 0) {
        vectors_clear(&parser->lists[list], parser->at - distance);
    }
    vectors_set(&parser->lists[list], parser->at, vector);
}

STEP void commit(parser_t *parser) {
    const choice_t *best = &parser->best;
    uint8_t *bytes = parser->bytes + 2 * (size_t)parser->at * HALF_BYTES;
    store_be32(bytes, best->ends);
    store_be32(bytes + HALF_BYTES, best->selectors);
    const bool is_whole =
        best->ends_distance != 0 && best->ends_distance == best->selectors_distance;
    if (is_whole) {
        parser->counts[SYMBOL_WHOLE]++;
    } else {
        count_half(parser, best->ends, best->ends_distance);
        count_half(parser, best->selectors, best->selectors_distance);
    }
    parser->last_distance = best->selectors_distance;

    rgba_t palette[PART_ENTRIES];
    selectors_t selectors;
    int32_t shown[CMPR_CHANNELS][CMPR_TEXELS];
    int16_t vector[LOOK_AXES];
    cmpr_palette((uint16_t)(best->ends >> 16), (uint16_t)best->ends, palette);
    selectors_load(best->selectors, &selectors);
    for (size_t t = 0; t < CMPR_TEXELS; t++) {
        const rgba_t colour = palette[selectors.values[t]];
        shown[0][t] = colour.r;
        shown[1][t] = colour.g;
        shown[2][t] = colour.b;
        vector[t] = (int16_t)(8 * selector_eighths(selectors.values[t]));
    }
    enlist(parser, SELECTORS, vector, best->selectors_distance);
    describe_ends(palette, vector);
    enlist(parser, ENDS, vector, best->ends_distance);
    describe_look((const int32_t(*)[CMPR_TEXELS])shown, vector);
    enlist(parser, LOOKS, vector, is_whole ? best->ends_distance : 0);
}

STEP void parse(parser_t *parser, const aim_t *aims, size_t count) {
    for (; parser->at < count; parser->at++, aims += CMPR_TEXELS) {
        if (parser->at % RECOUNT_EVERY == 0) {
            recount(parser);
        }
        part_load(aims, &parser->part);
        if (parser->part.is_seen) {
            choose(parser);
            commit(parser);
        } else {
            parser->last_distance = 0; /* it keeps the colour that filtering shows */
        }
    }
}

FOR_AVX2 static void parse_avx2(parser_t *parser, const aim_t *aims, size_t count) {
    parse(parser, aims, count);
}

void blocks_parse(arena_t *scratch, const aim_t *aims, size_t count, int32_t price, bool simd,
                  uint8_t *bytes) {
    parser_t parser = {.price = price};
    parser.bytes = bytes;
    for (size_t list = 0; list < LISTS; list++) {
        parser.lists[list] = vectors_create(scratch, plans[list].axes, (uint32_t)count, simd);
    }
    /* A guess to start from. */
    for (size_t symbol = 0; symbol < SYMBOLS; symbol++) {
        parser.counts[symbol] = symbol < SYMBOL_HALF ? 4 : 100;
    }
    if (simd) {
        parse_avx2(&parser, aims, count);
    } else {
        parse(&parser, aims, count);
    }
}
