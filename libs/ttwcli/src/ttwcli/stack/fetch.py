"""Fills the cache with one server. It is a process of its own, so it can be ended at any moment.

Progress goes to standard error, and the reason for a failure to standard output.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock
from rattler import Gateway, VirtualPackage, install, solve
from rich.console import Console

from ttwcli.stack.child import StackFault
from ttwcli.stack.folders import cache_dir
from ttwcli.stack.programs import PROGRAMS, Program
from ttwcore.contracts.base import plain_line

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def from_conda_forge(program: Program) -> None:
    async def solve_and_install() -> None:
        cache = cache_dir() / "conda"
        with console.status(f"Looking for {program.name} on conda-forge"):
            records = await solve(
                ["conda-forge"],
                [program.conda_spec],
                gateway=Gateway(cache_dir=cache / "index"),
                virtual_packages=VirtualPackage.detect(),
            )
        megabytes = sum(record.size or 0 for record in records) / 1e6
        console.print(f"Fetching {program.name} from conda-forge ({megabytes:.0f} MB, once).")
        await install(records, program.prefix, cache_dir=cache / "packages", show_progress=True)

    asyncio.run(solve_and_install())


def from_archive(program: Program) -> None:
    assert program.archive
    console.print(f"Fetching {program.name} from its makers' release archive (once).")
    with console.status(f"Downloading {program.name}"):
        program.archive.unpack(program.name, program.prefix / "bin" / program.name)


def from_debian(program: Program) -> None:
    """Unpacks Debian's package. The lists are private, so no root is needed."""
    console.print(f"Fetching {program.name} from Debian's packages (once).")
    program.prefix.mkdir(parents=True)
    with tempfile.TemporaryDirectory(dir=program.prefix) as scratch:
        work = Path(scratch)
        for folder in ("lists", "cache/archives"):
            (work / folder / "partial").mkdir(parents=True)
        apt = ["apt-get", "-o", f"Dir::State::Lists={work}/lists", "-o", f"Dir::Cache={work}/cache"]

        def run(doing: str, *argv: str) -> None:
            with console.status(doing):
                done = subprocess.run(argv, cwd=work, capture_output=True, text=True, check=False)
            if done.returncode:
                raise StackFault(done.stderr.strip().rpartition("\n")[2] or f"{argv[0]} failed")

        fault = None
        try:
            run("Reading the package lists", *apt, "-o", "Acquire::Languages=none", "update")
        except StackFault as error:
            # One broken source among many need not matter.
            fault = error
        try:
            run(f"Downloading {program.name}", *apt, "download", str(program.apt))
        except StackFault as error:
            raise fault or error from None
        run("Unpacking", "dpkg", "-x", str(next(work.glob("*.deb"))), "tree")
        (program.prefix / "bin").mkdir()
        next(work.glob(f"tree/**/*bin/{program.name}")).replace(
            program.prefix / "bin" / program.name
        )


def fetch(program: Program) -> None:
    sources = {"its makers' archive": from_archive} if program.archive else {}
    if program.unpack_from_debian and shutil.which("apt-get") and shutil.which("dpkg"):
        sources["Debian"] = from_debian
    sources["conda-forge"] = from_conda_forge
    program.prefix.parent.mkdir(parents=True, exist_ok=True)
    faults = []
    with FileLock(f"{program.prefix}.lock"):
        if program.find():
            return
        for source, download in sources.items():
            shutil.rmtree(program.prefix, ignore_errors=True)
            try:
                download(program)
            except Exception as error:  # rattler's errors share no base class
                faults.append(f"  {source}: {plain_line(str(error), 240)}")
                if len(faults) < len(sources):
                    console.print(f"That failed, so the next source is tried.\n{faults[-1]}")
            else:
                program.complete_mark.touch()
                return
    headline = f"{program.name} is not on PATH and could not be downloaded"
    raise StackFault("\n".join([headline, *faults, program.how_to_install()]))


def main() -> int:
    try:
        fetch(PROGRAMS[sys.argv[1]])
    except (StackFault, OSError) as fault:
        print(fault)
        return 1
    return 0


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    sys.stderr.flush()
    # rattler's threads outlive a download, and may crash an interpreter that is finalising.
    os._exit(status)
