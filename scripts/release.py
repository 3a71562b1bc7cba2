#!/usr/bin/env python3
"""Builds the release archive for this Linux machine, or the zip for Windows, and prints its path."""

import argparse
import io
import json
import subprocess
import tarfile
import zipfile
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parent.parent
WINDOWS: str = "x86_64-pc-windows-gnu"
LICENCE_NAMES: tuple[str, ...] = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
DESKTOP_ENTRY: str = """[Desktop Entry]
Type=Application
Name=Ichor
Comment=Lovecraftian turn-based tactics
Exec=ichor
Icon=ichor
Terminal=false
StartupWMClass=ichor
Categories=Game;StrategyGame;
"""


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def folder(package: dict[str, Any]) -> Path:
    return Path(package["manifest_path"]).parent


def mit_notice(holders: list[str]) -> str:
    """For a work under the MIT licence that comes with no copy of it."""
    own = (ROOT / "LICENSE-MIT").read_text()
    return f"Copyright (c) {', '.join(holders)}\n\n{own[own.index('Permission is hereby granted'):]}"


def crate_notice(package: dict[str, Any]) -> str:
    files = sorted(file for file in folder(package).rglob("*") if file.name.upper().startswith(LICENCE_NAMES))
    # Those in its folders cover what it has taken from others, such as mimalloc's C.
    texts = list(dict.fromkeys(file.read_text(errors="replace") for file in files if file.is_file()))
    if not texts and "MIT" in package["license"]:
        texts = [mit_notice(package["authors"] or [f"the authors of {package['name']}"])]
    # The Boost licence asks for no notice with a compiled program.
    if not texts and package["license"] != "BSL-1.0" or not package["repository"] and "MPL" in package["license"]:
        raise SystemExit(f"{package['name']} ({package['license']}) gives no licence text, or no way to its source")
    heading = f"==== {package['name']} {package['version']}: {package['license']} ===="
    source = [f"Source: {package['repository']}"] if package["repository"] else []
    return "\n\n".join([heading, *source, *texts])


def font_licences(packages: list[dict[str, Any]]) -> dict[str, bytes]:
    """Of the two families that build.rs takes out of their crates, and the one that macroquad brings."""
    by_name = {package["name"]: folder(package) for package in packages}
    notices = (by_name["typst-assets"] / "NOTICE").read_text().split("=" * 80)
    return {
        "Libertinus.txt": next(notice for notice in notices if "Libertinus" in notice).strip().encode(),
        "DejaVu.txt": next(by_name["dejavu"].glob("assets/*/LICENSE")).read_bytes(),
        "ProggyClean.txt": mit_notice(["Tristan Grimmer"]).encode(),
    }


def crate_licences(packages: list[dict[str, Any]], system: str) -> bytes:
    """Of every crate that is linked into the binary."""
    tree = output("cargo", "tree", "--locked", "--target", system, "--edges", "normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    notices = [crate_notice(it) for it in packages if (it["name"], "v" + it["version"]) in linked]
    return "\n\n".join(notices).encode()


def licences(packages: list[dict[str, Any]], system: str) -> dict[str, bytes]:
    rust = Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust/COPYRIGHT-library.html"
    files = {"crates.txt": crate_licences(packages, system), "Rust.html": rust.read_bytes()}
    return files | font_licences(packages) | {file.name: file.read_bytes() for file in ROOT.glob("LICENSE-*")}


def manual() -> dict[str, bytes]:
    files = [ROOT / "README.md", ROOT / "CHANGELOG.md"]
    files += [file for part in ("docs", "examples") for file in (ROOT / part).rglob("*") if file.is_file()]
    return {str(file.relative_to(ROOT)): file.read_bytes() for file in files}


def under(prefix: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{prefix}/{place}": content for place, content in sorted(files.items())}


def write_tar(target: Path, name: str, notices: dict[str, bytes]) -> Path:
    binary = target / "release/ichor"
    files = {
        "bin/ichor": binary.read_bytes(),
        "share/applications/ichor.desktop": DESKTOP_ENTRY.encode(),
        "share/icons/hicolor/scalable/apps/ichor.svg": (ROOT / "assets/pictures/icon.svg").read_bytes(),
        "share/bash-completion/completions/ichor": output(binary, "completions", "bash").encode(),
    }
    files |= under("share/licenses/ichor", notices) | under("share/doc/ichor", manual())
    path = target / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for place, content in under(name, files).items():
            entry = tarfile.TarInfo(place)
            entry.size, entry.mtime = len(content), int(binary.stat().st_mtime)
            entry.mode = 0o755 if place == f"{name}/bin/ichor" else 0o644
            archive.addfile(entry, io.BytesIO(content))
    return path


def as_console_program(program: bytes) -> bytes:
    """The same program, with the subsystem in its PE header changed so that a shell waits for it."""
    subsystem, console = int.from_bytes(program[0x3C:0x40], "little") + 92, 3
    return program[:subsystem] + console.to_bytes(2, "little") + program[subsystem + 2 :]


def write_zip(target: Path, name: str, notices: dict[str, bytes]) -> Path:
    program = (target / WINDOWS / "release/ichor.exe").read_bytes()
    # MinGW's start-up code is linked in.
    mingw = next(line for line in output("dpkg", "-L", "mingw-w64-common").splitlines() if line.endswith("/copyright"))
    # Given the bare name, a shell prefers the .com.
    files = {"ichor.exe": program, "ichor.com": as_console_program(program)}
    files |= manual() | under("licenses", notices | {"MinGW.txt": Path(mingw).read_bytes()})
    path = target / f"{name}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, content in under(name, files).items():
            archive.writestr(place, content)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", action="store_true", help="needs what .ci/windows installs")
    for_windows: bool = parser.parse_args().windows
    system = WINDOWS if for_windows else output("rustc", "--print", "host-tuple").strip()

    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1"))
    target, packages = Path(metadata["target_directory"]), metadata["packages"]
    version = next(package["version"] for package in packages if folder(package) == ROOT)
    notices = licences(packages, system)
    output("cargo", "build", "--release", "--locked", *(["--target", WINDOWS] if for_windows else []))
    print((write_zip if for_windows else write_tar)(target, f"ichor-{version}-{system}", notices))


if __name__ == "__main__":
    main()
