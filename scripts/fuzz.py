#!/usr/bin/env python3
"""Runs each fuzzer for some seconds, starting from the project's own files. Needs `cargo install cargo-fuzz`."""

import argparse
import io
import os
import subprocess
import zipfile
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent


def zipped(folder: Path, method: int) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for file in sorted(folder.rglob("*.ron")):
            archive.write(file, file.relative_to(folder.parent))
    return packed.getvalue()


def samples() -> dict[str, list[bytes]]:
    data = ROOT / "data"
    rows = ["." * 24, "..@@@@....TT............", "......@.........@@@@....", "." * 24] * 3
    return {
        "bot": [b'{"order": 0}\n{"order": 12}\r\n{"order": 3}\n' * 4],
        "change": [b"rules.cover=10\nabilities/bite.effects[0]=5", b"terms/attack.0.1.1.0.1=9\nscenes/wharf.name=Quay"],
        "code": [b"ICHOR-WHARF-3NQK-8N34-B9Z5", b"try `ichor wharf 3nqk 8n34 b9z5`!"],
        "data": [file.relative_to(data).as_posix().encode() + b"\n" + file.read_bytes() for file in data.rglob("*.ron")],
        "map": ["\n".join(["type octile", "height 12", "width 24", "map", *rows]).encode()],
        "patch": [b'abilities/bite.ron\n(extends: "bite", /* far */ range: 2, effects: [Harm(1)])', b'mod.ron\n(name: "A")'],
        "recording": [file.read_bytes() for file in (ROOT / "tests/data").glob("*.ichor")],
        "seed": [b"low tide", b"18446744073709551615"],
        "zip": [zipped(ROOT / "assets/template", method) for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)],
    }


def main() -> None:
    starts = samples()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=180, help="for each fuzzer")
    parser.add_argument("--only", choices=sorted(starts), action="append")
    arguments = parser.parse_args()
    for name in arguments.only or starts:
        corpus = ROOT / "fuzz/corpus" / name
        corpus.mkdir(parents=True, exist_ok=True)
        for number, sample in enumerate(starts[name]):
            (corpus / f"start-{number}").write_bytes(sample)
        # The crate has no unsafe code, so no sanitizer is needed. Overflow checks and debug assertions are on.
        limits = [f"-max_total_time={arguments.seconds}", "-timeout=30"]
        command = ["cargo", "fuzz", "run", "--sanitizer", "none", name, "--", *limits]
        subprocess.run(command, cwd=ROOT, env={**os.environ, "RUSTC_BOOTSTRAP": "1"}, check=True)


if __name__ == "__main__":
    main()
