"""The advanced combat rules of *Hell Dawn: London*.

The values of a blow follow the game's own rules, and are what its panel asks for. The panel's
formula is unknown: whether a blow hits and what it does come from a stand-in, and say so.
"""

from nos_rules.exports import public_names
from nos_rules.hell_dawn.settings import Settings
from nos_rules.replacement import offer

__all__, __getattr__, __dir__ = public_names(__name__)  # listed in __init__.pyi
offer(Settings, f"{__name__}.replaceable")
