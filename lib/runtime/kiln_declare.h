/* Declares a game's entity types and their settings, beside the code that reads them. To the
 * compiler these macros are nothing; `levelc --entities` reads them from the source.
 *
 *     KILN_ENTITY(door, 64, 64)
 *     KILN_SETTING(speed, float = 1.5, "Tiles a second")
 *     KILN_SETTING(locked, bool)
 *     KILN_SETTING(target, entity[], "What opening it sets off")
 *
 * Write no semicolon after them: outside a function, -pedantic objects to one. A name is a word,
 * words joined by dots, or a string. Values may use macros, enums and sums, as the compiler does.
 *
 * `levelc --entities src --header entities.h` then writes, for C99 and C++:
 *
 *     KILN_ENTITY_DOOR, ...          type ids from 1, for kiln_entity.type
 *     KILN_SETTING_SPEED, ...        setting ids from 1, for kiln_setting_by_id()
 *     KILN_ENUM_STATE_OPEN, ...      the values of an editor's enums, for kiln_int()
 *     KILN_SCHEMA_HASH               equal to level.info->schema_hash unless the level is stale
 *     kiln_schema_type_names[]       by type id; KILN_SCHEMA_TYPE_COUNT entries, the first ""
 *     kiln_schema_setting_names[]    by setting id; KILN_SCHEMA_SETTING_COUNT entries
 *     kiln_schema_setting_types[]    likewise: the table that kiln_classic_open() takes
 *
 * Every name that starts with KILN_ENTITY_, KILN_SETTING_, KILN_ENUM_, KILN_SCHEMA_ or kiln_schema_
 * belongs to that header: neither the loader nor high_impact has one. Two names that would give one
 * constant are an error. A header that would not change is left untouched.
 */
#ifndef KILN_DECLARE_H
#define KILN_DECLARE_H

/* KILN_ENTITY(name) or KILN_ENTITY(name, width, height): a type, and its default size in pixels.
 * Ids follow the order of declaration, with files in the order of their names. A high_impact game
 * needs none of these: its ENTITY_TYPES gives the types and their ids. */
#define KILN_ENTITY(...)

/* KILN_SETTING(name, type), with an optional `= default` after the type and an optional description
 * as a third argument. It belongs to the KILN_ENTITY above it, or else to its file's entity type.
 *
 * Types are int, float, bool, string, colour, entity, an editor's enum, and any for a setting to be
 * kept as it is written; `int[]` is a list. Defaults are written as 3, -0.5, true, "text",
 * "#ff8000" and {1, 2}. A level that leaves the setting out gets its default.
 */
#define KILN_SETTING(...)

/* The same, for a setting that every type has. It may stand anywhere. */
#define KILN_COMMON_SETTING(...)

/* KILN_SPRITE("hero") or KILN_SPRITE("hero", "idle"): the sprite, and the animation of it, that
 * the type is drawn as. It finds its type as KILN_SETTING does. A sprite's name is its
 * picture's path in the project without extensions, or any tail of that which is unique. */
#define KILN_SPRITE(...)

#endif
