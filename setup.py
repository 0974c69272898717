"""Builds the Python package's extension module with CMake. The metadata is in pyproject.toml."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(min(os.cpu_count() or 1, 8)))
        options = {"PYTHON": "ON", "PROGRAM": "OFF", "TESTS": "OFF", "INSTALL": "OFF"}
        subprocess.run(
            ["cmake", "-S", str(ROOT), "-B", str(folder), f"-DPython_EXECUTABLE={sys.executable}",
             *(f"-DKNIGHTGRAPH_{name}={value}" for name, value in options.items())],
            check=True)
        subprocess.run(["cmake", "--build", str(folder), "--parallel", jobs], check=True)
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "python" / target.name, target)


setup(license="MIT",
      ext_modules=[Extension("knightgraph._core", sources=[])],
      cmdclass={"build_ext": BuildWithCMake})
