"""Installs packages of conda-forge for a user who has no conda. scripts/setup.sh runs it:

python -m rcpsim.conda_forge FOLDER PACKAGE...
"""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler


async def add_packages(prefix: Path, wanted: Sequence[str]) -> None:
    """What the folder has already stays, in the same versions where that is possible."""
    present = [rattler.PrefixRecord.from_path(file) for file in prefix.glob("conda-meta/*.json")]
    records = await rattler.solve(
        ["conda-forge"],
        [*wanted, *(record.name.normalized for record in present)],
        locked_packages=present,
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, execute_link_scripts=True, show_progress=False)


if __name__ == "__main__":
    asyncio.run(add_packages(Path(sys.argv[1]), sys.argv[2:]))
