"""Run by Pyodide under Node, at build time: packs Python files for the browser, unchanged."""

import marshal
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Left out for their weight: other systems, servers, processes, terminals and tools for them.
NOT_FOR_A_BROWSER = """
    _aix_support _android_support _apple_support _ios_support _osx_support _pydatetime _pydecimal
    _pyio _pyrepl argparse asyncio/proactor_events asyncio/tools asyncio/windows_ bdb cProfile
    compileall concurrent/futures/interpreter concurrent/futures/process concurrent/interpreters
    ctypes dbm doctest ftplib http/cookie http/server imaplib logging/config logging/handlers
    mailbox modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile pstats
    pyclbr pydoc smtplib socketserver tarfile trace. turtle unittest urllib/robotparser venv
    webbrowser wsgiref xml/dom xmlrpc
"""
# A page starts without these, so they go as source, which weighs about half as much as bytecode.
SELDOM_IMPORTED = """
    _ast_unparse _pylong _strptime _sysconfigdata calendar chardet/ configparser email encodings/cp
    encodings/iso encodings/koi encodings/mac et_xmlfile/ gettext html/entities http/
    importlib/metadata ipaddress openpyxl/ pickle platform pprint pyodide/console sqlite3
    sysconfig urllib/request xlrd/ xml/ zoneinfo
"""


def pack_standard_library(source: str, target: str) -> None:
    """Pack the modules of Pyodide's own archive that a widget may need."""
    left_out = tuple(NOT_FOR_A_BROWSER.split())
    with zipfile.ZipFile(source) as library:
        names = [name for name in library.namelist() if not name.startswith(left_out)]
        _pack({name: library.read(name) for name in names}, target)


def pack_folder(folder: str, target: str) -> None:
    """Pack every file under a folder. `target` is the path at which the browser will have it."""
    paths = sorted(path for path in Path(folder).rglob("*") if path.is_file())
    _pack({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}, target)


def _pack(files: dict[str, bytes], target: str) -> None:
    # A stored zip, to be compressed whole: smaller than a deflated one, and quicker to import from.
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files.items():
            if name.endswith(".py") and not name.startswith(tuple(SELDOM_IMPORTED.split())):
                name += "c"
                data = _compiled(data, f"{target}/{name}", ours=name.startswith("nos_"))
            # A bare ZipInfo has a fixed date: the same files give the same archive, and the same
            # address, so readers do not download it again with each edition.
            archive.writestr(zipfile.ZipInfo(name), data)


def _compiled(source: bytes, file: str, ours: bool) -> bytes:
    """Libraries are compiled as by `python -OO`. ipywidgets needs `file` to be their `__file__`."""
    code = compile(source, file, "exec", dont_inherit=True, optimize=0 if ours else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
