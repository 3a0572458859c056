from nos_rules import nos
from nos_rules.house_rules import HouseRules
from nos_widgets import house
from nos_widgets.nos.reaction import ReactionPanel
from nos_widgets.options import SettingControls


def test_options_change_only_the_settings_that_they_offer():
    own = nos.Settings(reaction_die="d6", hard=13)
    options = SettingControls(own, "reaction_die", "negative_hp", "least_damage")
    assert options.value == own
    options.value = nos.Settings(reaction_die="2d6", hard=13)
    options.parts["negative_hp"].set(False)
    options.parts["least_damage"].set(1)
    assert options.value == nos.Settings(
        reaction_die="2d6", hard=13, negative_hp=False, least_damage=1
    )


def test_a_panel_s_options_start_from_the_house_rules_and_do_not_change_them():
    own = nos.Settings(reaction_die="d6", hard=13)
    house.save(HouseRules(nos=own), lambda _: None)
    panel = ReactionPanel()
    assert panel.settings == own
    panel.options.parts["reaction_die"].set("2d6")
    assert panel.settings == nos.Settings(reaction_die="2d6", hard=13)
    assert house.current().nos == own
