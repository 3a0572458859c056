"""Two tabs of one browser: on the site they share its storage, under Voilà only a folder."""

import pytest

from tests.browser.tabs import ChromiumTab


@pytest.mark.parametrize(("host", "ending"), [("site", "html"), ("voila", "ipynb")])
def test_the_table_and_the_simulator_follow_each_other(request, context, host, ending):
    root = request.getfixturevalue(f"{host}_url")
    simulator, table = (ChromiumTab(context.new_page()) for _ in range(2))
    for tab, name in (simulator, "simulatore"), (table, "tavolo"):
        tab.goto(f"{root}strumenti/{name}.{ending}")
        if host == "site":
            tab.live()
    simulator.see("Ada (20 PF)")
    table.tap("Incontro 1")
    table.tap("Apri Ada")
    table.tap("1")
    simulator.see("Ada (19 su 20 PF)")

    simulator.tap("Cambia la compagnia")
    simulator.fill("Tancredi: PF su 22", "9")
    table.see("Tancredi ha 9 PF")
    table.tap("Annulla")
    simulator.see("Ada (20 PF), Tancredi (9 su 22 PF)")
