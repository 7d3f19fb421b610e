"""Checks the manual: its relative links must resolve, and its ```sh blocks must run as written. Needs NumPy.

The pages run in one scratch folder, as a reader would run them: Getting started first, since others use its models,
and each page in one shell. A comment on the line above a block, such as <!-- needs: data, minutes -->, skips it:

  data          unless LCD_DATA names a folder of the public data sets
  minutes       unless --slow is given
  cluster, download, installation, maven      always
"""

import argparse
import gzip
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"), key=lambda page: (page.stem != "getting-started", page))]
NEEDS = {"data", "minutes", "cluster", "download", "installation", "maven"}
FENCE = re.compile(
    r"^(?: *<!-- needs: (?P<needs>[^\n]*) -->\n)? *```(?P<language>\w*)\n(?P<text>.*?)^ *```$", re.MULTILINE | re.DOTALL
)


@dataclass(frozen=True)
class Block:
    place: str
    needs: frozenset[str]
    text: str


def shell_blocks(page: Path) -> Iterator[Block]:
    text = page.read_text("utf-8")
    for fence in FENCE.finditer(text):
        if fence["language"] in ("sh", "bash"):
            line = text.count("\n", 0, fence.start("text"))
            needs = frozenset(fence["needs"].split(", ") if fence["needs"] else ())
            yield Block(f"{page.relative_to(ROOT)}:{line}", needs, fence["text"])


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """The headings' anchors, as GitHub makes them."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        name = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        found.add(next(each for each in [name, *(f"{name}-{n + 1}" for n in range(len(found)))] if each not in found))
    return found


def faults(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield f"{page.relative_to(ROOT)}: the link {link} leads nowhere."
    for block in shell_blocks(page):
        for need in sorted(block.needs - NEEDS):
            yield f"{block.place}: '{need}' is none of {', '.join(sorted(NEEDS))}."


def write_people(file: Path, count: int, random: np.random.Generator) -> None:
    lines = ["age,sex,job,income"]
    for age in random.integers(18, 80, count):
        sex, job = random.choice(["Female", "Male"]), random.choice(["clerk", "farmer", "nurse", ""])
        lines.append(f"{age},{sex},{job},{'high' if random.random() < age / 100 else 'low'}")
    file.write_text("\n".join(lines) + "\n")


def vcf(samples: int, variants: range, random: np.random.Generator) -> str:
    """Phased calls of two populations."""
    lines = ["##fileformat=VCFv4.2", "##contig=<ID=1>", '##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">']
    lines.append("#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT".replace(" ", "\t"))
    lines[-1] += "".join(f"\ts{sample}" for sample in range(samples))
    for variant in variants:
        calls = random.binomial(1, [[0.2 + 0.6 * ((variant + sample) % 2)] * 2 for sample in range(samples)])
        lines.append(f"1\t{variant}\t.\tA\tG\t.\t.\t.\tGT\t" + "\t".join(f"{a}|{b}" for a, b in np.asarray(calls)))
    return "\n".join(lines) + "\n"


def write_stand_ins(folder: Path) -> None:
    """Small made-up files in place of those that the pages ask the reader to bring."""
    random = np.random.default_rng(1)
    write_people(folder / "people.csv", 500, random)
    write_people(folder / "new.csv", 50, random)
    (folder / "panel.vcf.gz").write_bytes(gzip.compress(vcf(100, range(1, 21), random).encode()))
    (folder / "array.vcf").write_text(vcf(4, range(1, 21, 3), random))
    np.save(folder / "rows.npy", random.random((100, 784)) < 0.2)
    weights = random.normal(0, 0.1, (16, 784))
    np.savez(folder / "sklearn.npz", components_=weights, intercept_visible_=weights[0], intercept_hidden_=np.zeros(16))


def furnish(folder: Path, launcher: Path, data: Path | None) -> None:
    """Makes a folder look like a clone, with the public data sets under their bare names."""
    (folder / "bin").mkdir(parents=True)
    for name, program in {"lcd": launcher, "bin/lcd": launcher, "bin/python": Path(sys.executable)}.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.quote(str(program))} "$@"\n')
        (folder / name).chmod(0o755)
    write_stand_ins(folder)
    for source in [ROOT / "examples", ROOT / "scripts", *(data.glob("*/*") if data else ())]:
        if not (folder / source.name).exists():
            (folder / source.name).symlink_to(source)


def run(blocks: list[Block], folder: Path, data: Path | None) -> bool:
    """Runs a page's blocks, and shows their output only if one fails."""
    script = "trap 'echo \"Failed: $BASH_COMMAND\"' ERR\n" + "".join(f"echo -- {b.place}\n{b.text}" for b in blocks)
    environment = {**os.environ, "HOME": str(folder), "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    if data:
        environment["LCD_DATA"] = str(data)
    with (folder / "manual.log").open("w") as log:
        command = ["bash", "-euo", "pipefail", "-c", script]
        shell = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    if shell.returncode:
        print(*(folder / "manual.log").read_text("utf-8").splitlines()[-30:], sep="\n")
    return shell.returncode == 0


def check(args: argparse.Namespace, folder: Path) -> bool:
    pages = [page.resolve() for page in args.pages] or PAGES
    data = Path(os.environ["LCD_DATA"]).resolve() if os.environ.get("LCD_DATA") else None
    granted = {need for need, given in [("data", data), ("minutes", args.slow)] if given}
    if not folder.exists():
        furnish(folder, args.lcd.absolute(), data)
    passed = True
    for page in pages:
        blocks = list(shell_blocks(page))
        for block in blocks:
            if block.needs - granted:
                print(f"{block.place}: skipped; it needs {', '.join(sorted(block.needs - granted))}")
        if chosen := [block for block in blocks if block.needs <= granted]:
            start = time.monotonic()
            ran = run(chosen, folder, data)
            print(
                f"{page.relative_to(ROOT)}: {'ran' if ran else 'FAILED'} in {time.monotonic() - start:.0f} s",
                flush=True,
            )
            passed &= ran
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path, help="the pages to run; all unless given")
    parser.add_argument("--lcd", type=Path, default=ROOT / "lcd", help="the launcher; the clone's unless given")
    parser.add_argument("--slow", action="store_true", help="also run the blocks that take minutes")
    parser.add_argument("--links", action="store_true", help="check the links, and run nothing")
    parser.add_argument("--folder", type=Path, help="a folder to keep: a new one, or that of an earlier call")
    args = parser.parse_args()
    if found := [fault for page in PAGES for fault in faults(page)]:
        sys.exit("\n".join(found))
    if not args.links:
        with tempfile.TemporaryDirectory() as scratch:
            if not check(args, (args.folder or Path(scratch, "manual")).resolve()):
                sys.exit("A command of the manual failed.")


if __name__ == "__main__":
    main()
