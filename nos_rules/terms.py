"""Terms that know where they come from, so that a rule need not say."""

from dataclasses import dataclass
from functools import cached_property

from nos_rules.dice import Roll
from nos_rules.explain import Basis, Ruling, Term, shared_term
from nos_rules.settings import BaseSettings


@dataclass(frozen=True)
class Adjustment:
    """A modifier whose number is a setting, which also gives its rule and says whose word it is.

    >>> from nos_rules.hell_dawn import Settings
    >>> term = Adjustment("aggancio", "hook_ac").term(Settings(hook_ac=-1))
    >>> print(term.value, term.rule, term.basis)
    -1 H11 regola della casa
    """

    label: str
    setting: str
    cites: tuple[Ruling, ...] = ()

    def term(self, settings: BaseSettings) -> Term:
        """As it enters a sum under these settings."""
        key = type(settings), getattr(settings, self.setting)
        if key not in self._terms:
            rule, basis = settings.declared()[self.setting].rule, settings.basis(self.setting)
            self._terms[key] = Term(self.label, key[1], rule, basis, cites=self.cites)
        return self._terms[key]

    @cached_property
    def _terms(self) -> dict[tuple[type, int], Term]:
        return {}


def rolled(roll: Roll, rule: str, basis: Basis = Basis.RULE) -> Term:
    """A roll, as a term of a sum."""
    return shared_term(roll.label, roll.total, rule, basis)
