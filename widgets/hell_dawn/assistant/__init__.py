"""The assistant for fights played in a chat room."""

from nos_widgets.hell_dawn.assistant.dashboard import Assistant

__all__ = ["Assistant"]
