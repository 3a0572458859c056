"""The one way in which a build of the site refuses."""

from nos_rules import RulesError


class SiteError(RulesError):
    """The site could not be built or served."""
