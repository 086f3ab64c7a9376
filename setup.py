"""Builds the extension modules. All other settings are in pyproject.toml."""

import glob
import os
import runpy
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# The level of optimisation is given here because CFLAGS in the environment replaces Python's own.
# Contraction is off so that no result depends on whether the CPU has fused multiply-add.
GCC_FLAGS = ["-O3", "-std=c11", "-fvisibility=hidden", "-ffp-contract=off"]
MSVC_FLAGS = ["/O2", "/std:c11"]
CLANG_CL_FLAGS = [
    "/std:c11",
    "/clang:-O3",
    "/clang:-ffp-contract=off",
    "--target=x86_64-windows-msvc",
    "-Wno-unused-function",  # cffi writes such functions
]

core = runpy.run_path("build_core.py")
limited = not core["FREE_THREADED"]  # free-threaded Python has no limited API


def find_clang_cl(msvc: str) -> str | None:
    """Return the clang-cl of the Visual Studio that holds ``msvc``, or else any other."""
    folders = [
        *(folder / "Llvm/x64/bin" for folder in Path(msvc).parents),
        *os.get_exec_path(),
        Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "LLVM/bin"),
    ]
    return shutil.which("clang-cl", path=os.pathsep.join(map(str, folders)))


class BuildExtensions(build_ext):
    """Gives each compiler its flags, and on Windows prefers clang-cl, which has vector types."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type == "msvc":
            flags, libraries = self.choose_windows_compiler(), []
        else:
            flags, libraries = GCC_FLAGS + ["-fno-plt"] * (sys.platform == "linux"), ["m"]
        for module in self.extensions:
            module.extra_compile_args = [*module.extra_compile_args, *flags]
            module.libraries = [*module.libraries, *libraries]
        super().build_extensions()

    def choose_windows_compiler(self) -> list[str]:
        """Put clang-cl in the place of MSVC if it is installed, and return the flags to use."""
        compiler = self.compiler
        if not compiler.initialized:
            compiler.initialize(self.plat_name)
        clang_cl = find_clang_cl(compiler.cc) if self.plat_name == "win-amd64" else None
        if clang_cl is None:
            self.warn("without clang-cl, the solvers and the networks are several times slower")
            return MSVC_FLAGS
        compiler.cc = clang_cl
        compiler.compile_options = [flag for flag in compiler.compile_options if flag != "/GL"]
        return CLANG_CL_FLAGS


def extension(name: str, *sources: str) -> Extension:
    """A module for the calls that are too short to go through cffi."""
    return Extension(
        f"poker_fast.{name}",
        [f"csrc/python/{source}.c" for source in sources],
        depends=sorted(glob.glob("csrc/**/*.h", recursive=True)),
        include_dirs=["csrc"],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if limited else [],
        py_limited_api=limited,
    )


setup(
    cmdclass={"build_ext": BuildExtensions},
    cffi_modules=["build_core.py:make_ffi"],
    ext_modules=[
        extension("_single", "single"),
        extension("_record", "record"),
        extension("_hand", "hand_module", "hand_type", "view_type"),
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if limited else {},
)
