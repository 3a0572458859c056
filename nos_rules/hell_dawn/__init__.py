"""The advanced combat rules of *Hell Dawn: London*."""

from nos_rules.hell_dawn.settings import Settings

__all__ = ["Settings"]
