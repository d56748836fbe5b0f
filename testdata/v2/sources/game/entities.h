#include "kiln_declare.h"

#define HERO_SPEED (2 * 3)

KILN_ENTITY(hero, 6, 8)
KILN_SPRITE("hero", "run")
KILN_SETTING(mood, Mood)
KILN_SETTING(speed, int = HERO_SPEED)
