"""An edition's own actions, which no exact duel follows: its panels do without, and say so."""

from dataclasses import replace
from typing import TypeVar

from markupsafe import Markup

from nos_rules.errors import quoted
from nos_rules.settings import BaseSettings
from nos_widgets import kit

Rules = TypeVar("Rules", bound=BaseSettings)


def without_actions(settings: Rules) -> Rules:
    """The settings without the added actions, or the conditions that only those inflict."""
    adds = settings.actions or settings.conditions
    return replace(settings, actions=(), conditions=()) if adds else settings


def actions_note(settings: BaseSettings) -> Markup:
    """Which actions an exact figure leaves out, if any."""
    names = ", ".join(quoted(each.key) for each in settings.actions)
    said = f"Il calcolo esatto suppone che nessuno usi le azioni di questa edizione: {names}."
    return kit.note(said) if names else Markup()
