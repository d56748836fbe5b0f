"""What one reader or one tool is shown to withstand elsewhere, asked of all the others."""
import json
import os
import re
import shutil
import subprocess
import unittest

from PIL import Image

from harness import BIN, SANITIZED, TESTDATA, ToolTest, main, memory_cap
from picture_files import noise

LEVELC = ("levelc", "-t", "n64")
CI4 = ("texconv", "-t", "n64", "-f", "ci4")
TERRAINC = ("terrainc", "-t", "n64", "--height", "a.png", "--color", "a.png")
BOM = "\ufeff"
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
TYPES = {"types": [{"name": "door", "width": 64, "height": 32, "settings": {"speed": {"type": "float", "default": 1.5}}}]}

# A file's clean text, and the command that turns it, as `in`, into `out.x`.
JSON_FILES = {
    "tiled": ((TESTDATA / "fuzz/tiled/yard.tmj").read_text(), (*LEVELC, "-o", "out.x", "in")),
    "ldtk": ((TESTDATA / "fuzz/ldtk/keep.ldtk").read_text(), (*LEVELC, "--level", "Hall", "-o", "out.x", "in")),
    "entities": (json.dumps(TYPES), ("levelc", "--entities", "in", "--header", "out.x")),
}
OTHER_TEXT_FILES = {
    "c": ("KILN_ENTITY(door, 64, 32)\nKILN_SETTING(speed, \\\nfloat = 1.5)\n", ("levelc", "--entities", "in", "--header", "out.x")),
    "scf": ('# a\n<filepath="a.png" id="a" colfmt=4 />\n', ("texconv", "--as", "gxtexconv", "-s", "in", "-o", "out.x")),
    "gpl": ("GIMP Palette\n#\n255 0 0 red\n0 9 255\n", (*CI4, "--palette", "in", "--container", "tex", "-o", "out.x", "a.png")),
    "pal": ("JASC-PAL\n0100\n2\n255 0 0\n0 9 255\n", (*CI4, "--palette", "in", "--container", "tex", "-o", "out.x", "a.png")),
}
TEXT_FILES = {**JSON_FILES, **OTHER_TEXT_FILES}


def weltmeister(sheet="", entities=()):
    layer = {"name": "floor", "width": 1, "height": 1, "tilesize": 8, "tilesetName": sheet, "data": [[1]]}
    return {"entities": list(entities), "layer": [layer]}


class InputTest(ToolTest):
    def setUp(self):
        super().setUp()
        Image.fromarray(noise(8, 8).astype("uint8")).save("a.png")

    def result(self, content, command, **options):
        self.write("in", content)
        self.ok(*command, **options)
        return self.read("out.x")

    def refused(self, content, command, *says):
        self.write("in", content)
        self.write("out.x", "an earlier output")
        self.fails(*command, says=says, preexec_fn=memory_cap(512))


class Ordinary(InputTest):
    def test_encodings_and_line_ends(self):
        for kind, (text, command) in TEXT_FILES.items():
            clean = self.result(text, command)
            for mark, encoding in (("", "utf-8"), (BOM, "utf-8"), (BOM, "utf-16-le"), (BOM, "utf-16-be")):
                with self.subTest(kind, mark=mark, encoding=encoding):
                    content = (mark + text).replace("\n", "\r\n").encode(encoding)
                    self.assertEqual(self.result(content, command), clean)

    def test_comments_commas_and_numbers(self):
        for kind, (text, command) in JSON_FILES.items():
            clean, text = self.result(text, command), json.dumps(json.loads(text), indent=1)
            for name, content in {
                "comments": text.replace("\n", " /* , */ // }\n"),
                "trailing commas": re.sub(r"\n( *[\]}])", r",\n\1", text),
                "points": re.sub(r'( -?\d+)(?=,?\n)', r"\1.0", text),
                "quotes": re.sub(r'("(?:\w*(?:[wW]id(?:th)?|[hH]ei(?:ght)?|Size|gid|[uU]id)|x|y|t)": )(\d+)(?=,?\n)', r'\1"\2"', text),
            }.items():
                with self.subTest(kind, spelling=name):
                    self.assertNotEqual(content, text)
                    self.assertEqual(self.result(content, command), clean)

    def test_a_sheet_named_with_backslashes_is_found(self):
        self.write("my art/絵.png", self.read("a.png"))
        self.result(weltmeister("my art\\絵.png"), (*LEVELC, "--root", ".", "-MF", "out.d", "-o", "out.x", "in"))
        self.assertIn("my\\ art/絵.png", self.read("out.d").decode())

    def test_an_upper_case_extension_chooses_the_container(self):
        for name in ("x.sprite", "Y.SPRITE"):
            self.ok(*CI4, "-o", name, "a.png")
        self.assertEqual(self.read("x.sprite"), self.read("Y.SPRITE"))
        self.write("src/DOOR.C", OTHER_TEXT_FILES["c"][0])
        self.ok("levelc", "--entities", "src", "--header", "out.h")
        self.assertIn(b"KILN_ENTITY_DOOR", self.read("out.h"))

    @unittest.skipUnless(shutil.which("localedef"), "localedef is not installed")
    def test_a_locale_with_a_decimal_comma(self):
        """The locale is made here, since naming one that is not installed gives the C locale."""
        letters = "".join(f"<U{code:04X}> /x{code:02x}\n" for code in range(128))
        self.write("map", f"<code_set_name> ANSI_X3.4-1968\n<escape_char> /\nCHARMAP\n{letters}END CHARMAP\n")
        self.write("source", 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
        subprocess.run(["localedef", "-c", "-f", "./map", "-i", "./source", "./comma"], capture_output=True)
        comma = {"env": {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "comma"}}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], stderr=subprocess.DEVNULL, **comma), b",\n")
        for kind, (text, command) in TEXT_FILES.items():
            with self.subTest(kind):
                self.assertEqual(self.result(text, command, **comma), self.result(text, command))
        self.result(*JSON_FILES["tiled"])
        self.assertEqual(json.loads(self.run_tool("kilndump", "out.x", "--json", **comma).stdout), self.dump("out.x"))

    def test_a_git_lfs_pointer_is_named(self):
        tiled = {"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}
        self.write("map", {**tiled, "tilesets": [{"firstgid": 1, "source": "in"}]})
        for command in [*(command for _, command in TEXT_FILES.values()), (*LEVELC, "-o", "out.x", "map"), ("kilndump", "in")]:
            with self.subTest(command):
                self.refused(LFS_POINTER, command, "git lfs pull")

    def test_many_pictures_in_one_file(self):
        self.result('<filepath="a.png" colfmt=4 />\n' * 300, OTHER_TEXT_FILES["scf"][1])
        self.assertEqual(self.read("out.x")[4:8], (300).to_bytes(4, "big"))


class Damaged(InputTest):
    def test_json(self):
        for kind, (text, command) in JSON_FILES.items():
            with self.subTest(kind):
                text = json.dumps(json.loads(text))
                self.refused(text[: len(text) // 2], command, "in:1:", "the file ends")
                self.refused(text + "{}", command, "there is more text")
                self.refused(text[:-1] + ', "a": 1, "a": 2}', command, "duplicate key")

    def test_other_text_cut_short(self):
        for kind, length in (("c", 43), ("scf", 30), ("gpl", 20), ("pal", 24)):
            with self.subTest(kind):
                text, command = OTHER_TEXT_FILES[kind]
                self.refused(text[:length], command, "in:")

    def test_names_are_escaped_in_messages(self):
        self.write("types", TYPES)
        entities = [{"type": "a\x1b[2J%n", "x": 0, "y": 0}, {"type": "door", "x": 0, "y": 0, "settings": {"b\a\x9b": 1}}]
        said = self.fails(*LEVELC, "--entities", "types", "-o", "out.x", self.write("in", weltmeister("", entities)),
                          says=["'a\\x1b[2J%n'", "'b\\x07"])
        self.assertNotRegex(said, "[\x1b\a\x9b]")


class Limits(InputTest):
    def test_entities(self):
        command = JSON_FILES["entities"][1]
        settings = "".join(f"KILN_SETTING(s{n}, int)\n" for n in range(500))
        self.refused("".join(f"KILN_ENTITY(t{n})\n" for n in range(65536)), command, "65535")
        self.refused("".join(f"KILN_ENTITY(t{n})\n{settings}" for n in range(501)), command, "250000")
        self.refused("a;" * 1000001, command, "2000000")
        self.refused(" " * ((64 << 20) + 1), command, "64 MiB")

    def test_defaults(self):
        self.write("types", {"types": [{"name": "a", "settings": {f"s{n}": {"type": "int", "default": 1} for n in range(2048)}}]})
        self.refused(weltmeister("", [{"type": "a", "x": 0, "y": 0}] * 2049),
                     (*LEVELC, "--entities", "types", "-o", "out.x", "in"), "4194304")

    def test_tilesets(self):
        tilesets = "".join(f'<tileset firstgid="{n + 1}" tilewidth="8" tileheight="8"/>' for n in range(4097))
        self.refused(f'<map width="1" height="1" tilewidth="8" tileheight="8">{tilesets}</map>', JSON_FILES["tiled"][1], "4096")

    def test_scripts(self):
        command = OTHER_TEXT_FILES["scf"][1]
        self.refused('<filepath="a.png"/>\n' * 65536, command, "65535")
        self.refused(" " * ((16 << 20) + 1), command, "16 MiB")

    def test_nested_folders(self):
        self.write("d/" * 34 + "a", "a")
        self.fails("kilnpak", "-t", "pc", "-o", "out.pak", "d", says="over 32 deep")

    def test_a_sprite_that_claims_to_unpack_to_gigabytes(self):
        self.ok(*CI4, "--compress", "lz4", "--sprite-version", "4", "-o", "a.sprite", "a.png")
        sprite = self.read("a.sprite")
        self.refused(sprite[:12] + b"\x7f\0\0\0" + sprite[16:], ("kilndump", "in", "--png", "out.x"), "is damaged")

    @unittest.skipIf(SANITIZED, "sanitizers cannot run under a memory cap")
    def test_running_out_of_memory(self):
        self.ok(*TERRAINC, "--size", "4096", "-o", "a.terrain")
        self.write("map", '<map width="1" height="1" tilewidth="8" tileheight="8">' + "<group/>" * 500000 + "</map>")
        self.write("out.x", "an earlier output")
        for command in ((*TERRAINC, "--size", "8192", "-o", "out.x"), (*LEVELC, "-o", "out.x", "map"),
                        ("kilndump", "a.terrain", "--png", "out.x")):
            with self.subTest(command):
                self.fails(*command, says="memory", preexec_fn=memory_cap(32))


class NothingIsLost(InputTest):
    def test_an_output_that_is_an_input(self):
        self.write("level", weltmeister("a.png"))
        self.write("map", '<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" '
                   'tileheight="8" tilecount="1" columns="1"><image source="a.png"/></tileset>'
                   '<layer width="1" height="1"><data encoding="csv">1</data></layer></map>')
        self.write("src/door.h", OTHER_TEXT_FILES["c"][0])
        self.write("a.h", OTHER_TEXT_FILES["scf"][0])
        self.ok(*CI4, "-o", "a.tex", "a.png")
        for command in ((*CI4, "--preview", "a.png", "-o", "out.tex", "a.png"),
                        (*TERRAINC, "--preview", "a.png", "-o", "out.terrain"),
                        (*LEVELC, "-o", "level", "level"),
                        (*LEVELC, "--preview", "a.png", "-o", "out.lvl", "level"),
                        (*LEVELC, "--preview", "a.png", "-o", "out.lvl", "map"),
                        ("levelc", "--entities", "src", "--header", "src/door.h"),
                        ("texconv", "--as", "gxtexconv", "-s", "a.h", "-o", "a.tpl"),
                        ("kilndump", "a.tex", "--png", "a.tex")):
            with self.subTest(command):
                self.fails(*command, says="is also the input")

    def test_two_pictures_of_one_name(self):
        self.write("b/a.png", self.read("a.png"))
        self.write("a.sprite", "an earlier output")
        for command in ((*CI4, "--container", "sprite", "-o", "./"), ("texconv", "--as", "mksprite")):
            with self.subTest(command):
                self.fails(*command, "a.png", "b/a.png", says="a.sprite")

    def test_make_runs_tools_side_by_side(self):
        """Every job makes the same new folder and the same header."""
        self.write("types", TYPES)
        names = [self.write(f"{n}.json", weltmeister()) for n in range(12)]
        command = f"'{BIN}/levelc' -t n64 --entities types --header out.h -o a/b/ $<"
        self.write("Makefile", f"all: {' '.join(f'a/b/{n}.lvl' for n in range(12))}\na/b/%.lvl: %.json\n\t{command}\n")
        subprocess.run(["make", "-s", "-j12"], check=True)
        self.assertEqual(sorted(os.listdir()), sorted([*names, "Makefile", "a", "a.png", "out.h", "types"]))
        self.ok(*LEVELC, "--entities", "types", "--header", "alone.h", "-o", "alone.lvl", names[0])
        self.assertEqual([self.read(f"a/b/{name}") for name in os.listdir("a/b")], [self.read("alone.lvl")] * 12)
        self.assertIn(b"KILN_ENTITY_DOOR", self.read("out.h"))


if __name__ == "__main__":
    main()
