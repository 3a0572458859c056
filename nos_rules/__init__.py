"""The combat rules of *Nell'oscuro sotterraneo* and *Hell Dawn: London*, as pure Python."""

from nos_rules import dice, hell_dawn, nos
from nos_rules.errors import RulesError
from nos_rules.house_rules import read_house_rules

__all__ = ["RulesError", "dice", "hell_dawn", "nos", "read_house_rules"]
