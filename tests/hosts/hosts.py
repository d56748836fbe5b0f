"""What the tests of other hosts share. KILN_BUILD is the cross build, and build/ the one to match."""
import os
import shutil
import subprocess
from pathlib import Path

import harness

os.environ.pop("N64_INST", None)  # an SDK for this machine would be found by only one of the two

NATIVE = harness.ROOT / "build" / "bin"
ON_WINDOWS = harness.HOST == "windows"
AWKWARD_FOLDER = "mes données (été)"
JAPANESE = "洞窟 の 地図"


def as_typed_there(path):
    """An absolute path as a user of the host writes it. Wine shows the whole disk as drive Z."""
    return "Z:" + str(path).replace("/", "\\") if ON_WINDOWS else str(path)


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


class SameBytesTest(harness.ToolTest):
    """Runs each command in two folders that start alike: natively in one, and on the host in the other."""

    def setUp(self):
        super().setUp()
        self.here, self.there = self.folder / "plain", self.folder / AWKWARD_FOLDER
        for folder in (self.here, self.there):
            (folder / "out").mkdir(parents=True)

    def take(self, source, name):
        for folder in (self.here, self.there):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            for path in [source, *sorted(source.rglob("*"))]:  # without the corpus's permissions
                copy = folder / name / path.relative_to(source)
                copy.mkdir(exist_ok=True) if path.is_dir() else shutil.copyfile(path, copy)
        return name

    def both(self, tool, *arguments, status=0, input=b"", typed=None):
        """Both must end alike and say the same. `typed` gives the host another spelling of each argument."""
        arguments = list(map(str, arguments))
        options = {"capture_output": True, "input": input, "timeout": 300}
        native = subprocess.run([NATIVE / tool, *arguments], cwd=self.here, **options)
        if status is not None:
            self.assertEqual(native.returncode, status, (arguments, native.stderr))
        given = list(map(typed, arguments)) if typed else arguments
        other = subprocess.run([harness.BIN / tool, *given], cwd=self.there, **options)
        self.assertEqual(other.returncode, native.returncode, (given, other.stderr))
        self.assertTrue(other.stdout == native.stdout, f"{tool} {given} prints other bytes")
        if not typed:
            self.assertEqual(other.stderr.decode(), native.stderr.decode(), given)
        return native

    def absolute(self, argument):
        """For `typed`: makes each argument with a slash in it absolute."""
        return as_typed_there(os.path.join(self.there, argument)) if "/" in argument else argument

    def relative(self, argument):
        """For `typed`: uses the host's own separator."""
        return argument.replace("/", "\\") if ON_WINDOWS else argument

    def assert_same_files(self, at_least):
        here, there = files_in(self.here), files_in(self.there)
        self.assertEqual(sorted(there), sorted(here))
        self.assertEqual([name for name in here if here[name] != there[name]], [], "these differ")
        self.assertGreaterEqual(sum(name.startswith("out/") for name in here), at_least)
