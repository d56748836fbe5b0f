#include "texconv/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "texconv/stand_in.h"

static const char *parse_palettes(arena_t *arena, const char *text, void *field) {
    int64_t count = PALETTES_EACH;
    if (!text_equal_any_case(text, "each") &&
        (!text_to_integer(text, &count) || count < 1 || count > PALETTE_MAX_SHARED)) {
        return text_format(arena, "'each', or a whole number from 1 to %d", PALETTE_MAX_SHARED);
    }
    *(uint32_t *)field = (uint32_t)count;
    return NULL;
}

static const char *parse_key(arena_t *arena, const char *text, void *field) {
    (void)arena;
    const char *digits = *text == '#' ? text + 1 : text;
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return "six hexadecimal digits, such as ff00ff";
    }
    const uint32_t rgb = (uint32_t)strtoul(digits, NULL, 16);
    *(rgba_t *)field = (rgba_t){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    return NULL;
}

static wrap_t wrap_named(const char *name) {
    static const char *const names[] = {"clamp", "repeat", "mirror"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (text_equal_any_case(name, names[i])) {
            return (wrap_t)(WRAP_CLAMP + i);
        }
    }
    return WRAP_AUTO;
}

static const char *parse_wrap(arena_t *arena, const char *text, void *field) {
    wrap_t *wrap = field;
    const char *comma = strchr(text, ',');
    wrap[0] = wrap_named(comma != NULL ? arena_copy(arena, text, (size_t)(comma - text)) : text);
    wrap[1] = wrap_named(comma != NULL ? comma + 1 : text);
    return wrap[0] != WRAP_AUTO && wrap[1] != WRAP_AUTO
               ? NULL
               : "clamp, repeat or mirror, or two of them as S,T";
}

/* Takes digits up to `end`, and moves past both. */
static bool take_number(const char **text, char end, uint32_t *number) {
    const size_t length = strspn(*text, "0123456789");
    if (length == 0 || length > 5 || (*text)[length] != end) {
        return false;
    }
    *number = (uint32_t)strtoul(*text, NULL, 10);
    *text += length + 1;
    return true;
}

static const char *parse_crop(arena_t *arena, const char *text, void *field) {
    (void)arena;
    crop_t *crop = field;
    return take_number(&text, ',', &crop->x) && take_number(&text, ',', &crop->y) &&
                   take_number(&text, 'x', &crop->size.width) &&
                   take_number(&text, '\0', &crop->size.height) && crop->size.width != 0 &&
                   crop->size.height != 0
               ? NULL
               : "a corner and a size, such as 16,0,64x32";
}

static const char *container_name(size_t index) {
    return container_at(index) != NULL ? container_at(index)->name : NULL;
}

/* What the name means depends on the target, which may come later. */
static const char *keep_format_name(arena_t *arena, const char *text, void *field) {
    (void)arena;
    *(const char **)field = text;
    return NULL;
}

#define FIELD(name) .offset = offsetof(texconv_settings_t, texture.name)
#define TEXTURE(name) FIELD(conversion.texture.name)
#define RANGE(least, most) .minimum = (least), .maximum = (most)

static const char *const efforts[] = {"default", "fast", "best", NULL};
static const char *const grids[] = {"tiled", "ldtk", NULL};
static const char *const previews[] = {"texels", "levels", "filtered", NULL};
static const char *const bleeds[] = {"auto", "on", "off", NULL};
static const char *const sprite_versions[] = {"4", "6", NULL};
static const char *const compressions[] = {"none", "lz4", NULL};
static const char *const filters[] = {"nearest", "bilinear", "trilinear", NULL};

static const option_t options[] = {
    {"-f", "--format", "FORMAT",
     "n64: rgba32 rgba16 ci8 ci4 ia16 ia8 ia4 i8 i4 ihq shq; gc and wii: rgba8 rgb565 rgb5a3 ci14 "
     "ci8 ci4 "
     "cmpr ia8 ia4 i8 i4; pc: rgba32 ci8 ci4 (default: the smallest that is as good as 16-bit "
     "colour)",
     OPTION_CUSTOM, FIELD(format), .parse = keep_format_name},
    {NULL, "--crop", "X,Y,WxH", "take only this part of each picture", OPTION_CUSTOM,
     TEXTURE(sheet.crop), .parse = parse_crop},
    {NULL, "--tile", "WxH", "cut each picture into tiles of this size", OPTION_EXTENT,
     TEXTURE(sheet.tile), RANGE(1, PICTURE_MOST_SIDE)},
    {NULL, "--margin", "N", "pixels between a sheet's edge and its tiles (default 0)",
     OPTION_INTEGER, TEXTURE(sheet.margin), RANGE(0, PICTURE_MOST_SIDE)},
    {NULL, "--spacing", "N", "pixels between one tile and the next (default 0)", OPTION_INTEGER,
     TEXTURE(sheet.spacing), RANGE(0, PICTURE_MOST_SIDE)},
    {NULL, "--grid", NULL,
     "count tiles as this editor does: Tiled drops a part tile, LDtk keeps it", OPTION_CHOICE,
     TEXTURE(sheet.rule), .minimum = GRID_RULE_TILED, .choices = grids},
    {NULL, "--pad", NULL, "fill out the last tiles by repeating the picture's edge", OPTION_FLAG,
     TEXTURE(sheet.pads)},
    {NULL, "--size", "WxH",
     "bring each tile, or the picture, to this size, for the console's filter", OPTION_EXTENT,
     TEXTURE(sizing.size), RANGE(1, PICTURE_MOST_SIDE)},
    {NULL, "--fit", NULL, "choose the size and format that look best within TMEM", OPTION_FLAG,
     TEXTURE(sizing.fits)},
    {NULL, "--budget", "SIZE", "the same within a file of this size, such as 6K", OPTION_CUSTOM,
     TEXTURE(sizing.budget), .parse = option_parse_size},
    {NULL, "--palettes", "N|each", "fit up to N palettes and give each tile the best (default 1)",
     OPTION_CUSTOM, TEXTURE(palettes), .parse = parse_palettes},
    {NULL, "--colours", "N",
     "put at most N colours in each palette (default: all that the format holds)", OPTION_INTEGER,
     TEXTURE(most_colours), RANGE(2, PALETTE_MAX_ENTRIES)},
    {NULL, "--palette", "FILE", "use this palette: a picture, a GIMP .gpl or a JASC .pal",
     OPTION_PATH, FIELD(conversion.palette_path)},
    {NULL, "--shared-palette", NULL, "with -o DIR/, give all the textures the same palettes",
     OPTION_FLAG, FIELD(conversion.shared_palette)},
    {NULL, "--palette-format", NULL,
     "a GX palette's entries (default rgb565, or rgb5a3 if the picture has alpha)", OPTION_CHOICE,
     FIELD(palette_format), .minimum = 1, .choices = palette_format_names},
    {NULL, "--dither", NULL, "trade bands for grain; joint looks best (default none)",
     OPTION_CHOICE, TEXTURE(dither), .choices = dither_names},
    {NULL, "--dither-strength", "PERCENT", "how much of the error to dither (default 100)",
     OPTION_INTEGER, TEXTURE(dither_strength), RANGE(1, DITHER_FULL_STRENGTH)},
    {NULL, "--shrink", "0..100",
     "give up a little accuracy so that the file compresses better (default 0, which is off)",
     OPTION_INTEGER, TEXTURE(shrink.amount), RANGE(0, SHRINK_MOST)},
    {NULL, "--effort", NULL, "how long to search for palettes and cmpr blocks", OPTION_CHOICE,
     TEXTURE(effort), .choices = efforts},
    {NULL, "--alpha-threshold", "N",
     "make alpha opaque from N up and transparent below (default 128, in one-bit formats only)",
     OPTION_INTEGER, TEXTURE(sheet.alpha_threshold), RANGE(1, 255)},
    {NULL, "--colour-key", "RRGGBB", "make this colour transparent", OPTION_CUSTOM,
     TEXTURE(sheet.key), .parse = parse_key},
    {NULL, "--bleed", NULL,
     "give transparent texels their neighbours' colour, against fringes (default auto)",
     OPTION_CHOICE, TEXTURE(bleed), .choices = bleeds},
    {NULL, "--mipmaps", NULL, "add as many mipmap levels as the console takes", OPTION_FLAG,
     FIELD(mipmaps)},
    {NULL, "--levels", "N", "add mipmaps, up to N levels with the picture itself", OPTION_INTEGER,
     TEXTURE(most_levels), RANGE(1, KILN_TEXTURE_MAX_LEVELS)},
    {NULL, "--container", NULL, "the kind of file, where OUT's name does not say (default tex)",
     OPTION_CHOICE, FIELD(container), .minimum = 1, .choice_at = container_name},
    {NULL, "--libdragon", NULL,
     "the branch that a .sprite is for (default: N64_INST's, or else preview)", OPTION_CHOICE,
     FIELD(libdragon), .minimum = LIBDRAGON_2024, .choices = libdragon_names},
    {NULL, "--sprite-version", NULL, "4 is --libdragon 2024, and 6 is --libdragon preview",
     OPTION_CHOICE, FIELD(sprite_version), .minimum = 1, .choices = sprite_versions},
    {NULL, "--compress", NULL, "compress a .sprite (default none)", OPTION_CHOICE, FIELD(compress),
     .choices = compressions},
    {NULL, "--wrap", "MODE[,MODE]",
     "clamp, repeat or mirror: how the game wraps it (default: a .tpl repeats if it can)",
     OPTION_CUSTOM, FIELD(conversion.wrapping.tpl.wrap), .parse = parse_wrap},
    {NULL, "--filter", NULL,
     "how the game filters it; nearest suits pixel art (default: the smoothest)", OPTION_CHOICE,
     FIELD(conversion.wrapping.tpl.filter), .minimum = TPL_FILTER_NEAREST, .choices = filters},
    {NULL, "--preview", "OUT.png", "write what the console will show; DIR/ for several textures",
     OPTION_PATH, FIELD(preview)},
    {NULL, "--preview-as", NULL, "what the preview shows (default texels)", OPTION_CHOICE,
     FIELD(conversion.preview_kind), .choices = previews},
    {NULL, "--as", NULL, "as the first argument: take that tool's arguments, and write its files",
     OPTION_CHOICE, .offset = offsetof(texconv_settings_t, stand_in), .minimum = 1,
     .choice_at = stand_in_name},
};

static void run(job_t *job, const tool_call_t *call) {
    const texconv_settings_t *settings = call->settings;
    if (settings->stand_in != 0) {
        job_usage_error(job, "--as %s must come first", stand_in_name(settings->stand_in - 1));
        return;
    }
    conversion_t conversion;
    if (tool_needs_target(job, call) && tool_needs_output(job, call) &&
        tool_needs_operand(job, call, "a picture") &&
        texture_settings_resolve(job, &settings->texture, call->target, call->output,
                                 &conversion)) {
        const texture_task_t all = {call->operands.items, call->operands.count, call->output,
                                    settings->texture.preview};
        texture_convert_all(job, &conversion, &all);
    }
}

static const char *const usages[] = {
    "-t TARGET [OPTION]... -o OUT.tex|OUT.sprite|OUT.tpl|OUT.bin PICTURE...",
    "-t TARGET [OPTION]... -o DIR/ PICTURE...",
    "--as mksprite|gxtexconv THEIR ARGUMENTS...",
    NULL,
};

const tool_t texconv_tool = {
    .name = "texconv",
    .summary = "turn pictures, sheets and animations into textures",
    .usages = usages,
    .options = options,
    .option_count = COUNT_OF(options),
    .settings_size = sizeof(texconv_settings_t),
    .compiles = true,
    .warning_areas = AREA_PICTURE | AREA_TEXTURE,
    .run = run,
};
