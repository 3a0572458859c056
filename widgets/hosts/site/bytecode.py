"""Run by Pyodide under Node, at build time: packs Python files for the browser, unchanged."""

import marshal
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Left out for their weight: other systems, networks, processes, terminals and tools for them, and
# what the interpreter has built in. segno and latex2mathml import the rest of email and http.
NOT_FOR_A_BROWSER = """
    _aix_support _android_support _apple_support _ios_support _osx_support _pydatetime _pydecimal
    _pyio _pyrepl argparse asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_
    bdb cProfile cmd compileall concurrent/futures/interpreter concurrent/futures/process
    concurrent/interpreters configparser ctypes dbm doctest email/_header_value email/contentmanager
    email/generator email/headerregistry email/mime email/policy filecmp fileinput ftplib getopt
    getpass gettext http/cookie http/server imaplib importlib/_bootstrap logging/config
    logging/handlers mailbox modulefinder multiprocessing netrc optparse pdb pickletools plistlib
    poplib profile pstats pty py_compile pyclbr pydoc pyodide/console rlcompleter runpy sched shelve
    smtplib socketserver ssl symtable tabnanny tarfile trace. tracemalloc turtle unittest
    urllib/robotparser venv wave webbrowser wsgiref xml/dom xmlrpc zipapp
"""
# A page starts without these, so they go as source, which weighs about half as much as bytecode.
SELDOM_IMPORTED = """
    _ast_unparse _pylong _strptime _sysconfigdata calendar chardet/ difflib email encodings/cp
    encodings/iso encodings/koi encodings/mac et_xmlfile/ http/ icepool/ importlib/metadata
    openpyxl/ pickle platform pprint sqlite3 statistics sysconfig urllib/request xlrd/ xml/ zoneinfo
"""
# So too these of ours, which open a file or serve few pages: only a first visit there pays.
OURS_AS_SOURCE = """
    nos_rules/hell_dawn/fight/ nos_rules/nos/lab/ nos_rules/nos/roster/ nos_rules/nos/stat_blocks/
    nos_widgets/archive nos_widgets/backup nos_widgets/character/ nos_widgets/commonmark
    nos_widgets/hell_dawn/ nos_widgets/house_form nos_widgets/nos/adventure_forms
    nos_widgets/nos/bestiary nos_widgets/nos/character/ nos_widgets/nos/lab/ nos_widgets/nos/roster/
    nos_widgets/nos/table/ nos_widgets/store_format_1
"""
_AS_SOURCE = (*SELDOM_IMPORTED.split(), *OURS_AS_SOURCE.split())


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
            if name.endswith(".py") and not name.startswith(_AS_SOURCE):
                name += "c"
                data = _compiled(data, f"{target}/{name}", ours=name.startswith("nos_"))
            # A bare ZipInfo has a fixed date: the same files give the same archive, and the same
            # address, so readers do not download it again with each edition.
            archive.writestr(zipfile.ZipInfo(name), data)


def _compiled(source: bytes, file: str, ours: bool) -> bytes:
    """Libraries are compiled as by `python -OO`. ipywidgets needs `file` to be their `__file__`."""
    code = compile(source, file, "exec", dont_inherit=True, optimize=0 if ours else 2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
