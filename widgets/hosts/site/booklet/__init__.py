"""A game's booklet: the site's pages as they stand on paper, typeset by Typst."""
