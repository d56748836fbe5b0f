#define TILE (64)
KILN_COMMON_SETTING(name, string)
KILN_ENTITY(door, TILE, 0x20)
KILN_SETTING(speed, float = -1.5f, "Tiles " "a second\n")
#if 0
KILN_SETTING(old, int)
#else
KILN_SETTING(size.x, int[] = {1, 010}) /* two */
#endif
KILN_SETTING("tint", colour = "#f80") // one
KILN_SETTING(target, entity[], R"x(raw)x")
