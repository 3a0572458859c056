"""This very program, packed into an owner's folder so that the folder's workflow can install it.

It is on no package index, and the owner may have had it from a clone, a git URL or a wheel.
"""

import base64
import hashlib
import io
import sys
import zipfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import nos_rules
from nos_widgets import contents

NAME = "nos_rules"
WHEELS = f".nos/{NAME}-*.whl"
_WHEEL = b"Wheel-Version: 1.0\nGenerator: nos\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel_name() -> str:
    """Where the wheel goes, in the owner's folder."""
    return WHEELS.replace("*", f"{metadata.version(NAME)}-py3-none-any")


def files() -> dict[str, bytes]:
    """The wheel, and the versions of Python and of the libraries that it runs on here."""
    pins = sorted(f"{name}=={version}\n" for name, version in _libraries().items())
    return {
        wheel_name(): _wheel(),
        ".nos/constraints.txt": "".join(pins).encode(),
        ".nos/python-version": "{}.{}\n".format(*sys.version_info).encode(),
    }


def _libraries() -> dict[str, str]:
    found: dict[str, str] = {}
    wanted = list(metadata.requires(NAME) or ())
    while wanted:
        needed = Requirement(wanted.pop())
        name = canonicalize_name(needed.name)
        if name not in found and (not needed.marker or needed.marker.evaluate({"extra": ""})):
            with suppress(metadata.PackageNotFoundError):  # then the workflow's pip chooses
                found[name] = metadata.version(name)
                wanted += metadata.requires(name) or ()
    return found


def _wheel() -> bytes:
    """The same bytes for the same program, so that git sees a change only when there is one."""
    installed = metadata.distribution(NAME)
    info = f"{NAME}-{installed.version}.dist-info"
    packages = {
        "nos_rules": Path(nos_rules.__file__).parent,
        "nos_widgets": Path(contents.__file__).parent,
        "nos_widgets/book": contents.SHIPPED,
    }
    packed = {
        f"{package}/{name}": file.read_bytes()
        for package, folder in packages.items()
        for name, file in contents.files(folder, everything=True).items()
        if "node_modules" not in name
    }
    described = installed.read_text("METADATA") or installed.read_text("PKG-INFO") or ""
    packed[f"{info}/METADATA"] = described.encode()
    for name in "entry_points.txt", "licenses/LICENSE":
        if text := installed.read_text(name):
            packed[f"{info}/{name}"] = text.encode()
    packed[f"{info}/WHEEL"] = _WHEEL
    packed[f"{info}/RECORD"] = "".join([*map(_line, packed.items()), f"{info}/RECORD,,\n"]).encode()
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in packed.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _line(file: tuple[str, bytes]) -> str:
    name, data = file
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
    return f'"{name}",sha256={digest},{len(data)}\n'
