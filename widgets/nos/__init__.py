"""The widgets of *Nell'oscuro sotterraneo*."""
