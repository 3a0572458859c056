import ipywidgets as w
import pytest

from nos_widgets import kit


def test_a_control_is_one_widget():
    assert not {"layout", "style"} & kit.button("Tira", print).get_state().keys()


@pytest.mark.parametrize("assigned", [False, True])
def test_a_layout_that_a_program_sets_reaches_the_page_and_no_other_widget(assigned):
    button, other, sent = kit.button("Tira", print), kit.button("Annulla", print), []
    button.comm.send = lambda data, buffers: sent.append(data["state"])
    if assigned:
        button.layout = w.Layout(width="9em")
    else:
        button.layout.width = "9em"
    assert sent == [{"layout": f"IPY_MODEL_{button.layout.model_id}"}]
    assert (button.layout.width, other.layout.width) == ("9em", None)
    assert "layout" in button.get_state()
