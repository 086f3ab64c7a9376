"""The networks' weights, each read from its file in the package when it is first needed."""

from __future__ import annotations

import os
from typing import Any

from poker_fast._binding.core import ffi, lib
from poker_fast.errors import FileFormatError

_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "weights")
_LARGEST_FILE = 2**24
_FAULTS = {
    lib.PF_WEIGHTS_OTHER_FORMAT: "is not a file of weights",
    lib.PF_WEIGHTS_OTHER_VERSION: "is in another version of the format",
    lib.PF_WEIGHTS_CUT_OFF: "is cut off",
    lib.PF_WEIGHTS_DAMAGED: "is damaged",
    lib.PF_WEIGHTS_OTHER_LAYOUT: "was trained for another network, or another layout of its inputs",
}

# By network: a pointer to its model, and the memory that holds it. Nothing is ever taken out.
_models: dict[int, tuple[Any, Any]] = {}


def _read(network: int, pointer_type: str) -> tuple[Any, Any]:
    path = os.path.join(_FOLDER, ffi.string(lib.pf_weights_file_name(network)).decode())
    try:
        with open(path, "rb") as file:
            data = file.read(_LARGEST_FILE)
    except OSError as error:
        fault = f"cannot be read ({error.strerror})"
    else:
        memory = ffi.new("char[]", lib.pf_weights_bytes(network) + lib.PF_WEIGHTS_ALIGNMENT)
        padding = -int(ffi.cast("uintptr_t", memory)) % lib.PF_WEIGHTS_ALIGNMENT
        model = ffi.cast(pointer_type, memory + padding)
        status = lib.pf_weights_read(network, data, len(data), model)
        if status == lib.PF_WEIGHTS_OK:
            return model, memory
        fault = _FAULTS[status]
    raise FileFormatError(
        f"{path} {fault}, and the automatic player needs it: reinstall poker-fast"
    )


def _model(network: int, pointer_type: str) -> Any:
    if network not in _models:
        # Threads that race here each read a copy of their own, and then all use the first.
        _models.setdefault(network, _read(network, pointer_type))
    return _models[network][0]


def pineapple_model() -> Any:
    """Returns a pointer to the weights of Pineapple's player, or raises ``FileFormatError``."""
    return _model(lib.PF_NETWORK_PINEAPPLE, "pf_player_model *")


def ofc_model(variant: int) -> Any:
    """Returns a pointer to the weights for a variant of OFC, or raises ``FileFormatError``."""
    if not lib.PF_NETWORK_OFC_USUAL <= variant <= lib.PF_NETWORK_OFC_JOKERS:
        raise TypeError(f"the core has no variant {variant} of OFC")
    return _model(variant, "pf_ofc_model *")
