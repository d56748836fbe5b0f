"""What the command-line tests share. Each test runs the real tools in an empty folder.

Run one file by hand with `PYTHONPATH=tests/support python3 tests/cli/test_NAME.py`. KILN_BUILD names
the build folder.
"""
import fnmatch
import json
import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("KILN_BUILD", ROOT / "build")).resolve()
# tests/hosts/run names its builds after their hosts, and starts their tools through scripts.
HOST = BUILD.name if (BUILD / "emulated").is_dir() else None
BIN = BUILD / ("emulated" if HOST else "bin")
TESTDATA = ROOT / "testdata"
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus"
SANITIZED = "KILN_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()

# A sanitizer's finding must not pass for the status of bad input.
os.environ["ASAN_OPTIONS"] = "exitcode=99:allocator_may_return_null=1"
os.environ["UBSAN_OPTIONS"] = "exitcode=99:print_stacktrace=1"

needs_shared = unittest.skipUnless(SHARED.is_dir(), "../shared is absent")


def referee():
    """The independent .sprite and .tpl decoder in ../shared, as a module."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(SHARED / "tools"))
    import referee as module

    return module


def memory_cap(mebibytes):
    """A `preexec_fn` that caps a tool's address space. Sanitizers and emulators cannot run under one,
    and macOS sets none."""
    limit = mebibytes << 20
    if SANITIZED or HOST or sys.platform == "darwin":
        return None
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


class ToolTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="kiln-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)

    def write(self, name, content):
        """Writes bytes, text, or anything else as JSON. Returns the name."""
        if not isinstance(content, (bytes, str)):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def run_tool(self, tool, *arguments, status=0, **options):
        """Runs a tool and checks its exit status. The result's stderr is text, its stdout bytes."""
        command = [str(BIN / tool), *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, timeout=300, **options)
        result.stderr = result.stderr.decode()
        self.assertEqual(result.returncode, status, f"{command}\n{result.stderr}")
        return result

    def ok(self, tool, *arguments, **options):
        """The tool must succeed in silence."""
        result = self.run_tool(tool, *arguments, **options)
        self.assertEqual((result.stdout, result.stderr), (b"", ""))

    def warns(self, tool, *arguments, says, **options):
        """The tool must succeed, with `says` (a text or several) among its messages."""
        return self._check_said(self.run_tool(tool, *arguments, **options), "warning: ", says)

    def fails(self, tool, *arguments, says, status=1, **options):
        """The tool must fail with `says`, and leave every file, an earlier output too, as it was."""
        if "-o" in arguments[:-1]:
            output = Path(arguments[arguments.index("-o") + 1])
            if output.suffix and output.parent.is_dir() and not os.path.lexists(output):
                output.write_bytes(b"an earlier output")
        before = self._snapshot()
        result = self.run_tool(tool, *arguments, status=status, **options)
        self.assertEqual(self._snapshot(), before, "a failed run changed the folder")
        return self._check_said(result, "error: ", says)

    def dump(self, name, *arguments):
        return json.loads(self.run_tool("kilndump", name, "--json", *arguments).stdout)

    def _check_said(self, result, severity, says):
        for text in [severity, *([says] if isinstance(says, str) else says)]:
            self.assertIn(text, result.stderr)
        return result.stderr

    def _snapshot(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}


def reasons_to_leave_out():
    """From tests/hosts/left-out.txt: each pattern of tests that cannot apply on this host, and why."""
    for line in (ROOT / "tests/hosts/left-out.txt").read_text().splitlines() if HOST else []:
        if line[:1].isalpha():
            hosts, reason = line.split(": ", 1)
        elif line.startswith(" ") and HOST in hosts.split():
            yield line.strip(), reason


class Loader(unittest.TestLoader):
    def getTestCaseNames(self, case):
        script, kept = Path(sys.argv[0]).resolve(), []
        for name in super().getTestCaseNames(case):
            test = f"{script.parent.name}/{script.stem} {case.__name__}.{name}"
            reason = next((why for pattern, why in reasons_to_leave_out() if fnmatch.fnmatchcase(test, pattern)), None)
            print(f"Left out: {test}: {reason}") if reason else kept.append(name)
        return kept


def main():
    """A file in which anything was skipped counts as skipped, so that no pass hides it."""
    result = unittest.main(exit=False, testLoader=Loader()).result
    for test, reason in result.skipped:
        print(f"Skipped: {Path(sys.argv[0]).stem}, {test.id().replace('__main__.', '')}: {reason}")
    if not result.wasSuccessful():
        sys.exit(1)
    sys.exit(77 if result.skipped or result.testsRun == 0 else 0)
