#!/usr/bin/env python3
"""Builds the release archive for this Linux machine, and prints its path."""

import io
import json
import subprocess
import tarfile
from pathlib import Path
from typing import Any

ROOT: Path = Path(__file__).resolve().parent.parent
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
    files = sorted(file for file in folder(package).iterdir() if file.name.upper().startswith(LICENCE_NAMES))
    texts = [file.read_text(errors="replace") for file in files if file.is_file()]
    if not texts and "MIT" in package["license"]:
        texts = [mit_notice(package["authors"] or [f"the authors of {package['name']}"])]
    if not texts or not package["repository"] and "MPL" in package["license"]:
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


def crate_licences(packages: list[dict[str, Any]]) -> bytes:
    """Of every crate that is linked into the binary."""
    tree = output("cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}
    notices = [crate_notice(it) for it in packages if (it["name"], "v" + it["version"]) in linked]
    return "\n\n".join(notices).encode()


def main() -> None:
    output("cargo", "build", "--release", "--locked")
    host = output("rustc", "--print", "host-tuple").strip()
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", host))
    target, packages = Path(metadata["target_directory"]), metadata["packages"]
    binary = target / "release/ichor"
    name = f"ichor-{output(binary, '--version').split()[1]}-{host}"

    files = {
        "bin/ichor": binary.read_bytes(),
        "share/applications/ichor.desktop": DESKTOP_ENTRY.encode(),
        "share/icons/hicolor/scalable/apps/ichor.svg": (ROOT / "assets/pictures/icon.svg").read_bytes(),
        "share/bash-completion/completions/ichor": output(binary, "completions", "bash").encode(),
        "share/licenses/ichor/crates.txt": crate_licences(packages),
    }
    files |= {f"share/licenses/ichor/{file}": text for file, text in font_licences(packages).items()}
    files |= {f"share/licenses/ichor/{file.name}": file.read_bytes() for file in ROOT.glob("LICENSE-*")}
    manual = [ROOT / "README.md", ROOT / "CHANGELOG.md"]
    manual += [file for part in ("docs", "examples") for file in (ROOT / part).rglob("*") if file.is_file()]
    files |= {f"share/doc/ichor/{file.relative_to(ROOT)}": file.read_bytes() for file in manual}

    path = target / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for place, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"{name}/{place}")
            entry.size, entry.mtime = len(content), int(binary.stat().st_mtime)
            entry.mode = 0o755 if place.startswith("bin/") else 0o644
            archive.addfile(entry, io.BytesIO(content))
    print(path)


if __name__ == "__main__":
    main()
