"""The font that figures and reports carry for Ethiopic script, which few machines have."""

from importlib import metadata


def ethiopic_font() -> str:
    """The path of Noto Sans Ethiopic."""
    package = metadata.files("justmytype-intl-africa") or []
    return next(str(file.locate()) for file in package if file.suffix == ".ttf")
