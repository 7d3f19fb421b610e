"""Builds LCD's jars with Maven, and puts them into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JarsHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        maven = shutil.which("mvn")
        if maven is None:
            raise RuntimeError(
                "Building leancd needs Maven 3.8 or later and JDK 17 or later; install them, as with "
                "'conda install -c conda-forge maven openjdk', and put mvn on the PATH."
            )
        root = Path(self.root)
        jars = root / "python/bridge/target/wheel"
        shutil.rmtree(jars, ignore_errors=True)
        subprocess.run(
            [maven, "-B", "-q", "-Pwheel", "-DskipTests", "-Dmaven.test.skip", "package"], cwd=root, check=True
        )
        if version == "editable":
            in_source = root / "python/src/leancd/jars"
            shutil.rmtree(in_source, ignore_errors=True)
            shutil.copytree(jars, in_source)
        else:
            build_data["force_include"][str(jars)] = "leancd/jars"
