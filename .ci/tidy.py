"""Runs clang-tidy on the given built sources, or on all, unless their content has passed before."""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "mien", "tidy")


@functools.cache
def digest(path: str) -> bytes:
    return hashlib.sha256((BUILD / path).read_bytes()).digest()


def included_files() -> dict[str, list[str]]:
    """Every file that each object was compiled from, as Ninja recorded it."""
    blocks = subprocess.check_output(["ninja", "-t", "deps"], cwd=BUILD, text=True).split("\n\n")
    return {block.split(":")[0]: [line.strip() for line in block.splitlines()[1:]] for block in blocks}


def check(entry: dict[str, str], includes: dict[str, list[str]]) -> bool:
    target = entry["command"].split(" -o ")[1].split()[0]
    key = hashlib.sha256(entry["command"].replace(str(ROOT), "").encode())
    for path in [f"/usr/bin/{TIDY}", "../.clang-tidy", *includes[target]]:
        if "cmake_pch" not in path:
            key.update(digest(path))
    passed = CACHE / key.hexdigest()
    if passed.exists():
        return True
    # The build has already reported compiler warnings.
    flags = re.sub(r"-include \S+cmake_pch.hxx", "", entry["command"].split(" -o ")[0])
    command = [TIDY, "--quiet", entry["file"], "--", "-w", *shlex.split(flags)[1:]]
    result = subprocess.run(command, capture_output=True, text=True, cwd=BUILD)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    passed.touch()
    return True


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.argv[1:]}
    entries = [
        entry
        for entry in json.loads((BUILD / "compile_commands.json").read_text())
        if BUILD not in Path(entry["file"]).parents and (not wanted or Path(entry["file"]) in wanted)
    ]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("MIEN_JOBS", os.cpu_count() or 1))) as pool:
        results = list(pool.map(functools.partial(check, includes=included_files()), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
