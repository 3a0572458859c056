"""The hosts: the `nos` command, Voilà, JupyterLab and the static site."""
