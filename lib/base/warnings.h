/* Every warning, once: its name is what -Wno-NAME takes, and what --help lists for each tool. */
#ifndef BASE_WARNINGS_H
#define BASE_WARNINGS_H

#include <stdint.h>

/* What a warning is about. A tool lists those of the areas that it works in. */
enum {
    AREA_PICTURE = 1,
    AREA_TEXTURE = 2,
    AREA_TERRAIN = 4,
    AREA_LEVEL = 8,
    AREA_PACK = 16,
    AREA_MKSPRITE = 32,
    AREA_GXTEXCONV = 64,
    AREA_DUMP = 128,
    AREA_PROJECT = 256,
    AREA_SHOW = 512
};

/* clang-format off */
#define WARNINGS(WARNING) \
    /* Reading pictures */ \
    WARNING(GIF_TRAILER, AREA_PICTURE, "gif-trailer", "an animated GIF with no trailer, which may have lost frames") \
    WARNING(PICTURE_FLAW, AREA_PICTURE, "picture-flaw", "something amiss in a picture or palette file, which was passed over") \
    \
    /* Textures */ \
    WARNING(LOAD_BLOCK, AREA_TEXTURE, "load-block", "an N64 tile of a size that one LOAD_BLOCK gets wrong") \
    WARNING(MIPMAP_FIT, AREA_TEXTURE | AREA_MKSPRITE, "mipmap-fit", "mipmap levels left out because TMEM is full") \
    WARNING(PALETTE_BANKS, AREA_TEXTURE, "palette-banks", "more palettes than the N64 has TLUT banks") \
    WARNING(ALPHA_LOST, AREA_TEXTURE | AREA_MKSPRITE | AREA_GXTEXCONV, "alpha-lost", "transparency or translucency that the format cannot keep") \
    WARNING(SHEET_GRID, AREA_TEXTURE, "sheet-grid", "a sheet whose tiles Tiled or LDtk counts otherwise") \
    WARNING(UNUSED_KEY, AREA_TEXTURE, "unused-key", "a colour key that matches no pixel") \
    WARNING(LONG_PALETTE, AREA_TEXTURE | AREA_GXTEXCONV, "long-palette", "a ci14 palette of more entries than libogc loads") \
    WARNING(TMEM_FIT, AREA_TEXTURE | AREA_MKSPRITE, "tmem-fit", "an IHQ or SHQ sprite that TMEM cannot hold") \
    WARNING(TRUNK_SHQ, AREA_TEXTURE | AREA_MKSPRITE, "trunk-shq", "an SHQ sprite for a libdragon that cannot draw one") \
    WARNING(NOT_SHRUNK, AREA_TEXTURE, "not-shrunk", "a texture in a format that --shrink cannot change") \
    WARNING(DELAYS_LOST, AREA_TEXTURE, "delays-lost", "an animation in a container that cannot hold its delays") \
    \
    /* Standing in for the SDKs' tools */ \
    WARNING(NO_EFFECT, AREA_MKSPRITE | AREA_GXTEXCONV, "no-effect", "an option, key or line that does nothing") \
    WARNING(TILE_COUNT, AREA_MKSPRITE, "tile-count", "--tiles that do not divide the picture, or are too many to count") \
    WARNING(FRAMES_LOST, AREA_MKSPRITE | AREA_GXTEXCONV, "frames-lost", "an animation, of which only the first frame is taken") \
    WARNING(GREYS_MERGED, AREA_MKSPRITE, "greys-merged", "close greys that AUTO puts in I4") \
    WARNING(RENAMED_ID, AREA_GXTEXCONV, "renamed-id", "an id that cannot name a macro in C") \
    \
    /* Terrain */ \
    WARNING(MAP_SIZE, AREA_TERRAIN, "map-size", "a map that was cropped or scaled to the terrain's size") \
    WARNING(HEIGHT_DEPTH, AREA_TERRAIN, "height-depth", "16-bit heights, scaled to 8 bits with no --height-range") \
    WARNING(HEIGHT_CLAMPED, AREA_TERRAIN, "height-clamped", "heights outside --height-range") \
    WARNING(HEIGHT_COLOUR, AREA_TERRAIN, "height-colour", "a height map that is not grey") \
    WARNING(MAP_ALPHA, AREA_TERRAIN, "map-alpha", "transparency in a map, which a terrain cannot hold") \
    \
    /* Reading levels */ \
    WARNING(ZERO_DISTANCE, AREA_LEVEL, "zero-distance", "a Weltmeister layer whose distance is 0") \
    WARNING(UNKNOWN_FIELD, AREA_LEVEL, "unknown-field", "something in a Tiled or LDtk file that is not known") \
    WARNING(NOT_KEPT, AREA_LEVEL, "not-kept", "an embedded picture or a terrain's properties, which a level cannot hold") \
    WARNING(RENAMED_PROPERTY, AREA_LEVEL, "renamed-property", "a property called 'name' on a Tiled object that has a name") \
    WARNING(DANGLING_REFERENCE, AREA_LEVEL, "dangling-reference", "a reference to an object, entity or tileset that is gone") \
    WARNING(REPEATED_ID, AREA_LEVEL, "repeated-id", "two Tiled objects with one id") \
    WARNING(STALE_TILESET, AREA_LEVEL, "stale-tileset", "a picture that has changed size since its tileset was saved") \
    WARNING(MISSING_SHEET, AREA_LEVEL, "missing-sheet", "a sheet that is not under --root, so that its tiles go unchecked") \
    \
    /* Checking levels */ \
    WARNING(UNREAD_SETTING, AREA_LEVEL, "unread-setting", "a setting that no code reads") \
    WARNING(MISSING_TARGET, AREA_LEVEL, "missing-target", "a target that names no entity") \
    WARNING(REPEATED_NAME, AREA_LEVEL, "repeated-name", "two entities with one name") \
    WARNING(TILE_PAST_SHEET, AREA_LEVEL | AREA_SHOW, "tile-past-sheet", "a tile past the end of its sheet") \
    WARNING(MISSING_LIGHT, AREA_LEVEL, "missing-light", "--light-colours on a level with no layer 'light'") \
    WARNING(UNDECLARED_CLASS, AREA_LEVEL, "undeclared-class", "a Tiled object's class that neither the project nor the code declares") \
    WARNING(UNREAD_INCLUDE, AREA_LEVEL, "unread-include", "a default that a header which was not found could change") \
    WARNING(UNKNOWN_KEY, AREA_LEVEL, "unknown-key", "a key that means nothing in the JSON of --entities") \
    \
    /* Writing levels */ \
    WARNING(ROUNDED, AREA_LEVEL, "rounded", "a value that the layout has to round") \
    WARNING(CLASSIC_OMITS, AREA_LEVEL, "classic-omits", "something that the classic layout leaves out") \
    WARNING(STALE_LEVEL, AREA_DUMP, "stale-level", "a level that was built with other entities") \
    \
    /* Previews */ \
    WARNING(NOT_DRAWN, AREA_LEVEL, "not-drawn", "a blend mode or other effect of the editor's that Kiln does not draw") \
    WARNING(FLAT_TILES, AREA_LEVEL, "flat-tiles", "a picture that the preview cannot find or use") \
    WARNING(SAMPLED_REPORT, AREA_LEVEL, "sampled-report", "a report that looks from only some of the cells") \
    WARNING(VIEW_BLOCKED, AREA_LEVEL | AREA_TERRAIN, "view-blocked", "a camera in a wall, off the floor or under the ground") \
    \
    /* Projects */ \
    WARNING(UNUSED_RULE, AREA_PROJECT, "unused-rule", "a pattern or key in kiln.json that applies to no file") \
    WARNING(MISSING_SPRITE, AREA_PROJECT, "missing-sprite", "a sprite or animation that an entity type names, and the project lacks") \
    WARNING(SHRUNK, AREA_PROJECT, "shrunk", "a picture that lost quality to meet a budget") \
    \
    /* Packs */ \
    WARNING(OTHER_TARGET, AREA_PACK, "other-target", "a level, texture or terrain that was built for another target") \
    WARNING(UNUSED_STORE, AREA_PACK, "unused-store", "a --store that matches no entry")
/* clang-format on */

#define WARNING_ID(id, area, name, meaning) WARNING_##id,
typedef enum warning {
    WARNINGS(WARNING_ID) WARNING_COUNT
} warning_t;
#undef WARNING_ID

typedef struct warning_info {
    uint32_t area;
    const char *name;
    const char *meaning;
} warning_info_t;

const warning_info_t *warning_info(warning_t warning);

#endif
