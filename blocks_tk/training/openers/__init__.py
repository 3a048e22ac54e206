"""Openers: outlines to build over, on real bags. `docs/openers.md` describes them."""
