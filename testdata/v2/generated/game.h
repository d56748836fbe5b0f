/* Written by kiln build. Do not edit. */
#ifndef KILN_BUILD_GAME_H
#define KILN_BUILD_GAME_H

/* Levels count from 0, and sets follow them. Sprites and animations count from 1. */
#define GAME_LEVEL_COUNT 3
#define GAME_SET_COUNT 2
#define GAME_ANIMATION_COUNT 11

/* Levels, for kiln_bundle_load() */
#define GAME_LEVEL_CAVE 0
#define GAME_LEVEL_HILLS 1
#define GAME_LEVEL_ROOM 2

/* Sets, for kiln_bundle_load() */
#define GAME_SET_BOSS 3
#define GAME_SET_COMMON 4

/* Sprites and their animations */
#define GAME_SPRITE_BOSS 1
#define GAME_ANIMATION_BOSS_ROAR 2
#define GAME_SPRITE_COIN 3
#define GAME_ANIMATION_COIN_STILL 4
#define GAME_ANIMATION_COIN_SPIN 5
#define GAME_SPRITE_GHOST 6
#define GAME_SPRITE_GLOW 7
#define GAME_SPRITE_HERO 8
#define GAME_ANIMATION_HERO_IDLE 9
#define GAME_ANIMATION_HERO_RUN 10
#define GAME_SPRITE_LOGO 11

/* A pack whose catalogue has another ids_hash was built with other ids. */
#define GAME_IDS_HASH 0x25A63490u

#ifndef KILNPAK_game_pak_H
#define KILNPAK_game_pak_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For kiln_pack_open(&pack, game_pak, sizeof game_pak). */
extern const uint8_t game_pak[5552];

#ifdef __cplusplus
}
#endif

#endif

#ifndef KILN_SCHEMA_H
#define KILN_SCHEMA_H

#include <stdint.h>

/* A level with another schema_hash is stale. */
#define KILN_SCHEMA_HASH 0x93AA6678u

/* Entity types */
#define KILN_ENTITY_HERO 1

/* Settings */
#define KILN_SETTING_MOOD 1
#define KILN_SETTING_SPEED 2

/* The values of an enum */
#define KILN_ENUM_MOOD_CALM 0
#define KILN_ENUM_MOOD_CROSS 1
#define KILN_SCHEMA_ENUM_MOOD_COUNT 2
#define KILN_SCHEMA_ENUM_MOOD_NAMES "Calm", "Cross"

/* Tables by id. Entry 0 is unused, and is counted. */
#define KILN_SCHEMA_TYPE_COUNT 2
#define KILN_SCHEMA_SETTING_COUNT 3

#ifdef __GNUC__
#define KILN_SCHEMA_TABLE __attribute__((unused)) static const
#else
#define KILN_SCHEMA_TABLE static const
#endif

KILN_SCHEMA_TABLE char *const kiln_schema_type_names[KILN_SCHEMA_TYPE_COUNT] = {
    "",
    "hero",
};

KILN_SCHEMA_TABLE char *const kiln_schema_setting_names[KILN_SCHEMA_SETTING_COUNT] = {
    "",
    "mood",
    "speed",
};

/* The kiln_type of each setting, for kiln_classic_open(). */
KILN_SCHEMA_TABLE uint8_t kiln_schema_setting_types[KILN_SCHEMA_SETTING_COUNT] = {
    0,
    1, /* "mood": int */
    1, /* "speed": int */
};

#endif

#endif
