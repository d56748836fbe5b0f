"""levelc --entities against the C compiler, on source that needs a preprocessor."""
import random
import shutil
import struct
import subprocess
import unittest

from harness import ToolTest, main

# Turns the declarations into statements that print them. A setting's type and default declare a variable.
PRINTING = """
#include <stdint.h>
#include <stdio.h>
#define KILN_ENTITY(name) printf("\\n%s", #name);
#define KILN_SETTING(name, declared) { SETTING_##declared; printf(" %s=%.17g", #name, (double)value); }
#define SETTING_int int value
#define SETTING_float float value
int main(void) {
#include "src/a.c"
return 0;
}
"""

DOOR = "KILN_ENTITY(door)\n"
SPEED = DOOR + "KILN_SETTING(speed, int = SPEED)\n"
GUARDED = "#ifndef SPEED\n#define SPEED 1\n#endif\n"

# The text of src/a.c, and other files.
AGREED = [
    ('#include "config.h"\n' + GUARDED + SPEED, {"src/config.h": "#define SPEED 7\n"}),
    ('#include "../far/a.h"\n' + GUARDED + SPEED,
     {"far/a.h": '#pragma once\n#include "b.h"\n', "far/b.h": '#include "a.h"\n#define SPEED 7\n'}),
    ("#include <config.h>\n#if !defined(SPEED)\n#define SPEED 1\n#endif\n" + SPEED,
     {"src/include/config.h": "#ifndef CONFIG_H\n#define CONFIG_H\n#define SPEED 7\n#endif\n"}),
    (GUARDED + SPEED, {"src/b.c": "#define SPEED 7\n"}),
    ("#define SPEED 2\n" + SPEED + "#undef SPEED\n#define SPEED 3\nKILN_SETTING(later, int = SPEED)\n", {}),
    ("#define LEVEL 2\n#if LEVEL > 2\n#define SPEED 1\n#elif LEVEL == 2 && !0\n#define SPEED 5\n#else\n"
     "#define SPEED 9\n#endif\n" + SPEED, {}),
    ("#undef DEMO\n#ifdef DEMO\nKILN_ENTITY(advert)\n#endif\n#if DEMO || 1 - 1\nKILN_ENTITY(nag)\n#endif\n"
     "#define SPEED 4\n" + SPEED, {}),
    ("#ifdef FLAG\n#define SPEED 3\n#else\n#define SPEED 3\n#endif\n" + SPEED, {}),
    ("#define HEALTH(n) KILN_SETTING(health, int = n) KILN_SETTING(armour, int = (n) / 4)\n"
     "#define FOE(name, n) KILN_ENTITY(name) HEALTH(n)\n#define UNUSED KILN_SETTING(never, int = 0)\n"
     "FOE(bat, 8) FOE(ogre, 30 + 2)\n", {}),
    ("#define ALL(X) X(red, 1) X(blue, 2)\n#define KEY(c, n) KILN_ENTITY(c##_key) KILN_SETTING(c, int = n##0)\n"
     "ALL(KEY)\n#define S KILN_SETTING\nS(aliased, int = 3)\n"
     "#define V(...) KILN_SETTING(__VA_ARGS__)\nV(rest, float = 1 / 4.0)\n", {}),
    ('#define X(name) KILN_ENTITY(name) KILN_SETTING(n, int = 1)\n#include "list.def"\n',
     {"src/list.def": "X(bat)\nX(rat)\n"}),
    ('KILN_ENTITY(a)\n#define N 1\n#include "part.inc"\nKILN_ENTITY(b)\n#undef N\n#define N 2\n'
     '#include "part.inc"\n', {"src/part.inc": "KILN_SETTING(n, int = N)\n"}),
    ('#define SPEED 7\n#include "door.h"\n', {"src/door.h": GUARDED + SPEED}),
    ('#include "modes.h"\n' + SPEED + "KILN_SETTING(mask, int = BOTH) KILN_SETTING(count, int = COUNT)\n",
     {"src/modes.h": "#define NAMES(X) X(P) X(Q)\n#define PLAIN(n) n,\n#define ON 1\n"
                     "enum { SLOW = -2, MID,\n#if !ON\nGONE,\n#endif\nSPEED };\n"
                     "typedef enum flags { A = 1 << 2, B = A << 1, BOTH = A | B } flags;\n"
                     "enum { NAMES(PLAIN) COUNT };\n",
      "src/b.c": "#define SPEED 99\n"}),
    ("#define speed self->speed\n#define SPEED 'a' - 010\n" + SPEED, {}),
]

REFUSED = [
    ("#ifdef HARD\n#define SPEED 9\n#else\n#define SPEED 2\n#endif\n" + SPEED, {},
     ["a.c:7:27", "two values", "src/a.c:2", "src/a.c:4"]),
    ("#ifdef HARD\n#define SPEED 9\n#endif\n" + GUARDED + SPEED, {}, ["src/a.c:2", "src/a.c:5"]),
    ('#include "b.h"\n#define SPEED 1\n' + SPEED, {"src/b.h": "#define SPEED 7\n"}, ["src/b.h:1", "src/a.c:2"]),
    (SPEED, {"src/b.h": "#define SPEED 7\n", "src/c.h": "#define SPEED 8\n"}, ["src/b.h:1", "src/c.h:1"]),
    ('#define SPEED 7\n#include "door.h"\n', {"src/door.h": GUARDED + SPEED, "src/b.c": '#include "door.h"\n'},
     ["two values", "SPEED at src/a.c:1", "SPEED at src/door.h:2"]),
    ("#define SPEED 1\n#undef SPEED\n" + SPEED, {}, ["cannot tell the value of 'SPEED'"]),
    ("static const int SPEED = 4;\n" + SPEED, {"src/b.c": "#define SPEED 3\n"}, ["value of 'SPEED'"]),
    ("enum { A,\n#ifdef HARD\nB,\n#endif\nSPEED };\n" + SPEED, {}, ["value of 'SPEED'"]),
    ("enum { A = sizeof(int), SPEED };\n" + SPEED, {}, ["value of 'SPEED'"]),
    ("enum { MORE(x) A, SPEED };\n" + SPEED, {}, ["value of 'SPEED'"]),
    ("#define ENTITY_TYPES(T) T(A, a)\n#ifdef BIG\nEDITOR_SIZE(9, 9)\n#else\nEDITOR_SIZE(2, 2)\n#endif\n", {},
     ["a.c:5:1", "two sizes", "src/a.c:3"]),
    ("".join(f"#define M{i} M{i + 1} M{i + 1}\n" for i in range(40)) + DOOR + "KILN_SETTING(a, int = M0)", {},
     ["over the limit"]),
]


def expression(chance, depth):
    """It stays clear of what C leaves undefined."""
    if depth == 0:
        return chance.choice(["3", "7u", "0x1F", "017", "-5", "'a'", "2LL", "9ULL", "BASE", "TWICE(1 + 1)"])
    a, b = expression(chance, depth - 1), expression(chance, depth - 1)
    return chance.choice([
        f"{a} {chance.choice('+ - & | ^ < <= == != > >= && ||'.split())} {b}",
        f"(({a}) % 100 * (({b}) % 100))", f"({a}) / (({b}) | 1)", f"((({a}) & 255) << (({b}) & 7))",
        f"(({a}) >> 2)", f"({a} ? {b} : 1u)", f"~({a})", f"!({a})", f"-({a})", f"(uint8_t)({a})",
        f"(short)({a})", f"(int)(({a}) % 50 * 1.5f)"])


@unittest.skipUnless(shutil.which("cc"), "there is no C compiler")
class CSource(ToolTest):
    def save(self, source, others):
        shutil.rmtree("src", ignore_errors=True)
        for name, text in {"src/a.c": source, **others}.items():
            self.write(name, text)

    def assert_agrees(self):
        self.write("main.c", PRINTING)
        subprocess.run(["cc", "-w", "-Isrc/include", "main.c", "-o", "main"], check=True)
        wanted = {}
        for line in subprocess.check_output(["./main"], text=True).strip().splitlines():
            name, *settings = line.split()
            wanted[name] = {key: float(value) for key, value in (item.split("=") for item in settings)}
        self.write("a.json", {"entities": [{"type": name, "x": 0, "y": 0} for name in wanted], "layer": []})
        self.ok("levelc", "-t", "pc", "--entities", "src", "--header", "ids.h", "-Wno-rounded",
                "-o", "a.lvl", "a.json")
        self.assertIn(f"KILN_SCHEMA_TYPE_COUNT {len(wanted) + 1}\n", self.read("ids.h").decode())
        for entity, settings in zip(self.dump("a.lvl")["entities"], wanted.values(), strict=True):
            self.assertEqual({name: struct.unpack("f", struct.pack("f", value))[0]
                              for name, value in entity["settings"].items()}, settings)

    def test_declarations_are_those_that_the_compiler_sees(self):
        for source, others in AGREED:
            with self.subTest(source):
                self.save(source, others)
                self.assert_agrees()

    def test_sums_are_the_compilers(self):
        chance = random.Random(1)
        lines = ["#define BASE 4 + 1", "#define TWICE(n) (n * 2)", DOOR]
        for i in range(400):
            lines.append(f"KILN_SETTING(s{i}, float = {expression(chance, i % 4)})")
            condition = expression(chance, 2)
            if not any(cast in condition for cast in ["int", "short"]):
                lines.append(f"#if {condition}\nKILN_SETTING(c{i}, int = 1)\n#endif")
        lines.append("KILN_SETTING(u, float = -1u) KILN_SETTING(h, float = -0x80000000)")
        lines.append("KILN_SETTING(f, float = 1.f / 3 + .25) KILN_SETTING(half, float = 1 / 2)\n")
        self.save("\n".join(lines), {})
        self.assert_agrees()

    def test_what_is_not_certain_is_refused(self):
        for source, others, says in REFUSED:
            with self.subTest(source):
                self.save(source, others)
                self.fails("levelc", "--entities", "src", "--header", "ids.h", says=says)

    def test_a_header_that_is_not_found_casts_doubt_on_a_default(self):
        self.save('#include <stdio.h>\n#include "kiln_declare.h"\n#include "config.h"\n' + GUARDED + SPEED, {})
        arguments = ["levelc", "--entities", "src", "--header", "ids.h"]
        self.warns(*arguments, says=["'SPEED' is taken from src/a.c:5", '"config.h" was not found'])
        self.ok(*arguments, "--entities", self.write("include/config.h", "#define SPEED 7\n"))

    def test_so_does_one_in_angle_brackets(self):
        self.save("#include <libdragon.h>\n#include <vector>\n#include <sys/stat.h>\n" + GUARDED + SPEED, {})
        arguments = ["levelc", "--entities", "src", "--header", "ids.h"]
        self.ok(*arguments)
        self.save("#include <game/config.h>\n" + GUARDED + SPEED, {})
        self.warns(*arguments, says='"game/config.h" was not found')

    def test_included_headers_are_in_the_depfile(self):
        self.save('#include "../far/a.h"\n' + SPEED, {"far/a.h": "#define SPEED 7\n"})
        self.ok("levelc", "--entities", "src", "--header", "ids.h", "-MF", "ids.d")
        self.assertIn("far/a.h", self.read("ids.d").decode())


if __name__ == "__main__":
    main()
