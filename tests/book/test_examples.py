"""The Python in the README and in the manual runs as written."""

import doctest
import re
from pathlib import Path

from nos_widgets.contents import BOOK
from tests.widgets.screen import text

README = Path(__file__).parents[2] / "README.md"


def test_the_readme():
    failed, attempted = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_readme_links_to_files_that_exist():
    links = re.findall(r"\]\((.+?)\)", README.read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (README.parent / link).exists()] == []


def test_adding_a_rule(tmp_path):
    page = (BOOK / "manuale" / "architettura.md").read_text(encoding="utf-8")
    module = tmp_path / "torch.py"  # the chapter reads the rule's source from its file
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    module.write_text(code, encoding="utf-8")
    names = {"__name__": __name__}
    exec(compile(code, module, "exec"), names)
    panel = names["torch"]()
    panel.children[-1].typed.set("4")
    assert "d6 4: resta accesa" in text(panel)
