"""The small kit that gives every widget one look and one way of failing."""

from nos_widgets.kit.charts import bars, histogram, lines
from nos_widgets.kit.fields import (
    Buttons,
    Choice,
    Distance,
    Field,
    FieldError,
    Flag,
    Measure,
    Number,
    OptionalNumber,
    Scale,
    Slider,
    Text,
)
from nos_widgets.kit.form import Form, valid, watch
from nos_widgets.kit.handout import Handouts
from nos_widgets.kit.markup import (
    badge,
    decimal,
    explained,
    figures,
    join,
    note,
    percent,
    problem,
    rule_link,
    table,
)
from nos_widgets.kit.panel import Fold, Panel, View, column, row, set_visible
from nos_widgets.kit.roller import Roller, dice_hint
from nos_widgets.kit.taps import Key, Keypad, button

__all__ = [
    "Buttons",
    "Choice",
    "Distance",
    "Field",
    "FieldError",
    "Flag",
    "Fold",
    "Form",
    "Handouts",
    "Key",
    "Keypad",
    "Measure",
    "Number",
    "OptionalNumber",
    "Panel",
    "Roller",
    "Scale",
    "Slider",
    "Text",
    "View",
    "badge",
    "bars",
    "button",
    "column",
    "decimal",
    "dice_hint",
    "explained",
    "figures",
    "histogram",
    "join",
    "lines",
    "note",
    "percent",
    "problem",
    "row",
    "rule_link",
    "set_visible",
    "table",
    "valid",
    "watch",
]
