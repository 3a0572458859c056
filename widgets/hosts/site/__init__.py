"""The static site: the book built by MkDocs, with its widgets running in the reader's browser."""
