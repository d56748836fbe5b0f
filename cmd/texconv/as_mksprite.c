/* mksprite's command line. An option affects only the files after it, so the arguments are parsed
 * one at a time, and each file takes a copy of the settings so far. What we do not make or do not
 * understand goes to the SDK's mksprite, less our own options and the files that we do make.
 */
#include <string.h>

#include "base/path.h"
#include "texconv/stand_in.h"
#include "texture/dropin/hand_over.h"
#include "texture/dropin/mksprite.h"

enum {
    LEVEL_NOT_GIVEN = 4,
    LOSSLESS = 100
};

typedef struct sprite_settings {
    sprite_request_t request; /* for the options that need no translating */
    const char *folder;
    uint32_t mipmap, level, quality, version;
    libdragon_branch_t branch;
    job_settings_t reporting;
} sprite_settings_t;

static const char *parse_format(arena_t *arena, const char *text, void *field) {
    const bool is_automatic = text_equal_any_case(text, "AUTO");
    *(const char **)field = is_automatic ? NULL : text;
    return is_automatic || sprite_format_is_known(text)
               ? NULL
               : text_format(arena, "auto or one of %s ihq shq zbuf",
                             format_names(arena, KILN_PLATFORM_N64));
}

static const char *parse_version(arena_t *arena, const char *text, void *field) {
    (void)arena;
    *(uint32_t *)field = text_equal(text, "4") ? 4 : 6;
    return text_equal(text, "4") || text_equal(text, "6") ? NULL : "4 or 6";
}

#define FIELD(name) .offset = offsetof(sprite_settings_t, name)

/* In the order of dither_method_t, so RANDOM is our error diffusion. */
static const char *const dithers[] = {"NONE", "ORDERED", "RANDOM", NULL};
static const char *const mipmaps[] = {"NONE", "BOX", NULL};

static const option_t options[] = {
    {"-o", "--output", "DIR", "the folder to write NAME.sprite in (default .)", OPTION_PATH,
     FIELD(folder)},
    {"-f", "--format", "FORMAT",
     "AUTO RGBA32 RGBA16 CI8 CI4 IA16 IA8 IA4 I8 I4 IHQ SHQ ZBUF (default AUTO: from a name such "
     "as "
     "wall.ci4.png, or else from the picture)",
     OPTION_CUSTOM, FIELD(request.source.format), .parse = parse_format},
    {"-t", "--tiles", "W,H", "record how many tiles of this size there are (default 16,16)",
     OPTION_EXTENT, FIELD(request.tile), .maximum = PICTURE_MOST_SIDE},
    {"-D", "--dither", NULL, "trade bands for grain (default NONE)", OPTION_CHOICE,
     FIELD(request.dither), .choices = dithers},
    {"-m", "--mipmap", NULL, "add levels until TMEM is full (default NONE)", OPTION_CHOICE,
     FIELD(mipmap), .choices = mipmaps},
    {"-c", "--compress", "[LEVEL]",
     "0 to 3; 2 and 3 need N64_INST (default 1, and 0 on standard output)", OPTION_INTEGER,
     FIELD(level), .maximum = 3},
    {"-g", "--gamma", NULL, "darken the colours, for a game that has gamma correction on",
     OPTION_FLAG, FIELD(request.source.gamma)},
    {NULL, "--texparms", "X,S,R,M",
     "translation, log2 scale, repeats and mirror; give each twice to set S and T apart",
     OPTION_CUSTOM, FIELD(request.texparms), .parse = texparms_parse},
    {NULL, "--detail", "[PICTURE[,FORMAT]][,BLEND]",
     "add a detail texture (default: the sprite itself, and 0.5)", OPTION_CUSTOM,
     FIELD(request.detail), .parse = texparms_parse_detail},
    {NULL, "--detail-texparms", "X,S,R,M", "as --texparms, for the detail texture", OPTION_CUSTOM,
     FIELD(request.detail_texparms), .parse = texparms_parse},
    {"-L", "--lossy", "QUALITY", "under 100, leaves the file to the mksprite in N64_INST",
     OPTION_INTEGER, FIELD(quality), .maximum = LOSSLESS},
    {"-d", "--debug", NULL, "also write each level as NAME.N.png", OPTION_FLAG,
     FIELD(request.debug)},
    {NULL, "--ignore-tmem", NULL, "let mipmaps and IHQ go on past TMEM", OPTION_FLAG,
     FIELD(request.ignores_tmem)},
    {NULL, "--libdragon", NULL, "the branch to suit (default: N64_INST's, or else preview)",
     OPTION_CHOICE, FIELD(branch), .minimum = LIBDRAGON_2024, .choices = libdragon_names},
    {NULL, "--sprite-version", "4|6",
     "4 is --libdragon 2024, and 6 is --libdragon preview (default $" LIBDRAGON_VERSION_VARIABLE
     ")",
     OPTION_CUSTOM, FIELD(version), .parse = parse_version},
    STAND_IN_REPORTING_OPTIONS(sprite_settings_t),
};

typedef struct parser {
    job_t *job;
    sprite_settings_t settings;
    LIST(sprite_request_t) requests;
    bool has_files;
    text_list_t theirs;      /* the arguments for the SDK's mksprite */
    const char *handed_over; /* what it is needed for, or NULL */
    place_t handed_over_at;
} parser_t;

static const option_t *option_named(const char *name) {
    for (const option_t *option = options; option < options + COUNT_OF(options); option++) {
        if ((option->short_name != NULL && text_equal(name, option->short_name)) ||
            (option->long_name != NULL && text_equal(name, option->long_name))) {
            return option;
        }
    }
    return NULL;
}

/* Parses the option that `rest` begins with. Returns how many arguments it took, or 0. */
static size_t parse_option(job_t *job, sprite_settings_t *settings, const char *const *rest,
                           size_t count) {
    const option_t *option = option_named(rest[0]);
    const char *pair[] = {rest[0], count > 1 ? rest[1] : NULL};
    size_t taken = option != NULL && option->kind != OPTION_FLAG && count > 1 ? 2 : 1;
    text_list_t arguments = {.items = pair, .count = taken};
    if (option == option_named("--compress") && (count == 1 || strlen(rest[1]) != 1)) {
        return 1;
    }
    if (option == option_named("--detail") && (count == 1 || *rest[1] == '-')) {
        pair[1] = ",";
        arguments.count = 2;
        taken = 1;
    }
    const option_group_t group = {options, COUNT_OF(options), settings};
    return options_parse(job, &group, 1, &arguments, &(text_list_t){0}) ? taken : 0;
}

/* `level` is the compression to use if none was given. */
static bool add_request(parser_t *parser, const char *path, const char *name, const char *output,
                        uint32_t level) {
    arena_t *arena = &parser->job->arena;
    const sprite_settings_t *settings = &parser->settings;
    sprite_request_t request = settings->request;
    request.source.path = path;
    request.source.name = name;
    request.source.is_exact = settings->branch != LIBDRAGON_UNSAID;
    request.output = output;
    request.mipmaps = settings->mipmap != 0;
    request.compression = settings->level != LEVEL_NOT_GIVEN ? settings->level : level;
    const char *foreign = sprite_source_foreign_format(arena, &request.source);
    if (foreign == NULL && settings->quality == LOSSLESS) {
        *LIST_PUSH(arena, &parser->requests) = request;
        return libdragon_given(parser->job, settings->branch, settings->version,
                               &parser->requests.items[parser->requests.count - 1].source.branch);
    }
    if (!text_equal(path, "-")) {
        *LIST_PUSH(arena, &parser->theirs) = path;
    }
    if (parser->handed_over == NULL) {
        parser->handed_over =
            foreign != NULL ? text_format(arena, "the format %s", foreign) : "a lossy sprite";
        parser->handed_over_at = IN_FILE(name);
    }
    return true;
}

static bool add_file(parser_t *parser, const char *path) {
    arena_t *arena = &parser->job->arena;
    const char *name = text_format(arena, "%s.sprite", path_stem(arena, path));
    parser->has_files = true;
    return add_request(parser, path, path, path_join(arena, parser->settings.folder, name), 1);
}

/* libdragon's other tools say in MKSPRITE_INFN which file they are piping. */
static bool add_standard_input(parser_t *parser) {
    if (parser->settings.request.debug) {
        return job_usage_error(parser->job, "--debug needs a file to name its pictures after");
    }
    const char *name = os_environment("MKSPRITE_INFN");
    return add_request(parser, "-", name != NULL ? name : "(stdin)", "-", 0);
}

static bool is_about_messages(const char *argument) {
    return text_starts_with(argument, "-W") || option_named(argument) == option_named("-v");
}

/* One that no mksprite has. */
static bool is_our_own(const char *argument) {
    return text_starts_with(argument, "-W") || text_starts_with(argument, "--libdragon") ||
           text_starts_with(argument, "--sprite-version");
}

typedef struct trial {
    sprite_settings_t settings;
    const char *const *rest;
    size_t count;
} trial_t;

static void try_option(job_t *job, void *context) {
    trial_t *trial = context;
    parse_option(job, &trial->settings, trial->rest, trial->count);
}

static bool is_understood(const parser_t *parser, const char *const *rest, size_t count) {
    job_t job = {0};
    const bool passed = job_run(&job, try_option, &(trial_t){parser->settings, rest, count});
    job_free(&job);
    return passed;
}

/* Nothing tells which of the arguments are that option's, so the whole command goes. */
static bool leave_to_them(parser_t *parser, const text_list_t *arguments, const char *unknown) {
    arena_t *arena = &parser->job->arena;
    parser->requests.count = parser->theirs.count = 0;
    parser->handed_over = text_format(arena, "%s, as it is given here,", unknown);
    parser->handed_over_at = NOWHERE;
    for (size_t at = 0, taken = 1; at < arguments->count && taken != 0; at += taken) {
        taken = 1;
        if (is_our_own(arguments->items[at])) {
            taken = parse_option(parser->job, &parser->settings, arguments->items + at,
                                 arguments->count - at);
        } else {
            *LIST_PUSH(arena, &parser->theirs) = arguments->items[at];
        }
    }
    return job_ok(parser->job);
}

static bool parse_arguments(parser_t *parser, const text_list_t *arguments) {
    arena_t *arena = &parser->job->arena;
    const char *idle = NULL; /* the first option since the last file */
    for (size_t at = 0, taken = 0; at < arguments->count; at += taken) {
        const char *const *rest = arguments->items + at;
        if (**rest != '-') {
            taken = add_file(parser, *rest);
            idle = NULL;
        } else if (text_equal(*rest, "-") || text_equal(*rest, "--")) {
            return job_usage_error(
                parser->job, "unknown option '%s'; name no file to read standard input", *rest);
        } else if (!is_our_own(*rest) && !is_understood(parser, rest, arguments->count - at) &&
                   libdragon_program(arena, "mksprite") != NULL) {
            return leave_to_them(parser, arguments, *rest);
        } else {
            taken = parse_option(parser->job, &parser->settings, rest, arguments->count - at);
            idle = idle == NULL && !is_about_messages(*rest) ? *rest : idle;
            if (taken == 0 && option_named(*rest) == NULL && !is_our_own(*rest)) {
                job_remark(parser->job, NOWHERE, "libdragon's own mksprite may know it, but %s",
                           libdragon_absence(arena, "mksprite"));
            }
            for (size_t i = 0; i < taken && !is_our_own(*rest); i++) {
                *LIST_PUSH(arena, &parser->theirs) = rest[i];
            }
        }
        if (taken == 0) {
            return false;
        }
    }
    stand_in_report_as(parser->job, &parser->settings.reporting);
    if (!parser->has_files) {
        return add_standard_input(parser);
    }
    if (idle != NULL) {
        job_warning(parser->job, WARNING_NO_EFFECT, NOWHERE,
                    "%s affects only the files after it, and there are none; move it before them",
                    idle);
    }
    return true;
}

/* 16|32 [ACROSS DOWN] PICTURE OUT */
static bool is_old_form(const text_list_t *arguments) {
    return (arguments->count == 3 || arguments->count == 5) &&
           (text_equal(arguments->items[0], "16") || text_equal(arguments->items[0], "32"));
}

static bool parse_count(job_t *job, const char *text, uint32_t *count) {
    int64_t value = 0;
    if (!text_to_integer(text, &value) || value < 0 || value > UINT8_MAX) {
        return job_usage_error(job, "a count of tiles is at most %d, and not '%s'", UINT8_MAX,
                               text);
    }
    *count = (uint32_t)value;
    return true;
}

static bool parse_old_form(parser_t *parser, const text_list_t *arguments) {
    sprite_request_t *request = &parser->settings.request;
    const char *const *items = arguments->items;
    request->source.format = text_equal(items[0], "16") ? "RGBA16" : "RGBA32";
    if (arguments->count == 5 && !(parse_count(parser->job, items[1], &request->counts.width) &&
                                   parse_count(parser->job, items[2], &request->counts.height))) {
        return false;
    }
    const char *input = items[arguments->count - 2];
    return add_request(parser, input, input, items[arguments->count - 1], 0);
}

static bool settle_branches(parser_t *parser) {
    libdragon_branch_t usual = LIBDRAGON_UNSAID;
    bool is_settled = false;
    for (size_t i = 0; i < parser->requests.count; i++) {
        libdragon_branch_t *branch = &parser->requests.items[i].source.branch;
        if (*branch == LIBDRAGON_UNSAID) {
            if (!is_settled && !libdragon_default(parser->job, &usual)) {
                return false;
            }
            is_settled = true;
            *branch = usual;
            parser->requests.items[i].source.is_exact =
                usual != LIBDRAGON_UNSAID && os_environment(LIBDRAGON_VERSION_VARIABLE) == NULL;
        }
    }
    return true;
}

static void run(job_t *job, void *context) {
    const text_list_t *arguments = context;
    parser_t parser = {
        .job = job,
        .settings = {.folder = ".", .level = LEVEL_NOT_GIVEN, .quality = LOSSLESS},
    };
    if (arguments->count == 0) {
        job_usage_error(job, "no input; name a picture, or give any option to read standard input");
    } else if ((is_old_form(arguments) ? parse_old_form : parse_arguments)(&parser, arguments) &&
               settle_branches(&parser) &&
               mksprite_convert(job, parser.requests.items, parser.requests.count) &&
               parser.handed_over != NULL) {
        hand_over_command(job, parser.handed_over_at, parser.handed_over, &parser.theirs);
    }
}

int mksprite_main(const char *name, int argc, char **argv) {
    static const char *const usages[] = {
        "[[OPTION]... PICTURE]...",
        "OPTION... < PICTURE > OUT.sprite",
        "16|32 [ACROSS DOWN] PICTURE OUT.sprite",
        NULL,
    };
    const tool_t described = {
        .name = name,
        .summary = "make libdragon's sprites from mksprite's arguments",
        .usages = usages,
        .options = options,
        .option_count = COUNT_OF(options),
        .settings_size = sizeof(sprite_settings_t),
        .warning_areas = AREA_PICTURE | AREA_MKSPRITE,
    };
    /* These are every tool's, and end before anything is run. */
    for (int i = 1; i < argc; i++) {
        const bool has_value = text_equal(argv[i], "--describe") && i + 1 < argc;
        if (has_value || text_equal(argv[i], "-h") || text_equal(argv[i], "--help") ||
            text_equal(argv[i], "--version")) {
            return tool_main(&described, has_value ? 3 : 2, argv + i - 1);
        }
    }
    text_list_t arguments = {.items = (const char **)argv + 1, .count = (size_t)argc - 1};
    return tool_run_plain(name, run, &arguments);
}
