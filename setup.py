"""Builds the two extension modules. All other settings are in pyproject.toml."""

import runpy
import sys

from setuptools import Extension, setup

core = runpy.run_path("build_core.py")
limited = not core["FREE_THREADED"]  # free-threaded Python has no limited API

setup(
    cffi_modules=["build_core.py:make_ffi"],
    ext_modules=[
        Extension(
            "poker_fast._single",
            ["csrc/python/single.c"],
            include_dirs=["csrc"],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if limited else [],
            extra_compile_args=core["FLAGS"] + (["-fno-plt"] if sys.platform == "linux" else []),
            py_limited_api=limited,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if limited else {},
)
