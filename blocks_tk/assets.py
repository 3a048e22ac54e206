"""Where the themes, translations, icons and sounds are."""

from pathlib import Path


def asset(*parts: str) -> Path:
    """A path under `resources`: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)
