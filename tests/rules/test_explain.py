"""An explanation that is worded later is like any other."""

import pickle
from dataclasses import replace

import pytest

from nos_rules.explain import Explanation, Term, worded_later

TOLD = Explanation("Torcia", "N21", (Term("d6", 4, "N21"),), verdict="resta accesa")


def test_it_is_worded_once_and_only_when_read():
    calls = []
    later = worded_later(lambda: calls.append(1) or TOLD)()
    assert calls == []
    assert (str(later), later.total, calls) == ("d6 4: resta accesa", 4, [1])
    assert not hasattr(later, "colore")


@pytest.mark.parametrize(
    "use", [lambda it: it, hash, repr, replace, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_it_compares_copies_and_pickles_before_it_is_read(use):
    assert use(worded_later(lambda: TOLD)()) == use(TOLD)
