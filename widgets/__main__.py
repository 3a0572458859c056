"""`python -m nos_widgets` is the `nos` command."""

from nos_widgets.hosts.cli import main

main(prog_name="nos")
