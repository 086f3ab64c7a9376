"""Builds the extension modules. All other settings are in pyproject.toml."""

import glob
import runpy
import sys

from setuptools import Extension, setup

core = runpy.run_path("build_core.py")
limited = not core["FREE_THREADED"]  # free-threaded Python has no limited API


def extension(name: str, *sources: str) -> Extension:
    """A module for the calls that are too short to go through cffi."""
    return Extension(
        f"poker_fast.{name}",
        [f"csrc/python/{source}.c" for source in sources],
        depends=sorted(glob.glob("csrc/**/*.h", recursive=True)),
        include_dirs=["csrc"],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if limited else [],
        extra_compile_args=core["FLAGS"] + (["-fno-plt"] if sys.platform == "linux" else []),
        py_limited_api=limited,
    )


setup(
    cffi_modules=["build_core.py:make_ffi"],
    ext_modules=[
        extension("_single", "single"),
        extension("_record", "record"),
        extension("_hand", "hand_module", "hand_type", "view_type"),
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if limited else {},
)
