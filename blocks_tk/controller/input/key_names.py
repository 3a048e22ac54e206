"""The name of a key, from what Tk says of it on any system and keyboard layout."""

from blocks_tk.storage.bindings import ALIASES, KEYS


def _run(first: int, names: str) -> dict[int, str]:
    return {first + index: name for index, name in enumerate(names.split()) if name != "-"}


# What each key code is on a US keyboard, for each window system.
_PLACES = {
    "x11": _run(10, "1 2 3 4 5 6 7 8 9 0 minus equal - - q w e r t y u i o p")
    | _run(34, "bracketleft bracketright - - a s d f g h j k l semicolon apostrophe grave")
    | _run(51, "backslash z x c v b n m comma period slash"),
    "win32": _run(48, "0 1 2 3 4 5 6 7 8 9")
    | _run(65, "a b c d e f g h i j k l m n o p q r s t u v w x y z")
    | _run(96, " ".join(f"kp_{digit}" for digit in range(10)))
    | _run(106, "kp_multiply kp_add - kp_subtract kp_decimal kp_divide")
    | _run(186, "semicolon equal comma minus period slash grave")
    | _run(219, "bracketleft backslash bracketright apostrophe"),
    "aqua": _run(0, "a s d f h g z x c v - b q w e r y t 1 2 3 4 6 5 equal 9 7 minus 8 0")
    | _run(30, "bracketright o u bracketleft i p - l j apostrophe k semicolon backslash comma")
    | _run(44, "slash n m period - - grave"),
}
# Tk 8.6 gives these signs by name, and Tk 9 as they are typed.
_SIGNS = {"<": "less", ">": "greater", ":": "colon", '"': "quotedbl", "?": "question"}
_SIGNS |= {"{": "braceleft", "}": "braceright", "+": "plus", "_": "underscore", "!": "exclam"}
# Punctuation that a layout has moved: by its US place, what it types, and whether Shift is down.
_MOVED = {
    # Dvorak
    ("q", "quotedbl", True): "apostrophe",
    ("w", "less", True): "comma",
    ("e", "greater", True): "period",
    ("z", "colon", True): "semicolon",
    ("bracketleft", "question", True): "slash",
    ("bracketright", "equal", False): "equal",
    ("bracketright", "plus", True): "equal",
    ("minus", "bracketleft", False): "bracketleft",
    ("minus", "braceleft", True): "bracketleft",
    ("equal", "bracketright", False): "bracketright",
    ("equal", "braceright", True): "bracketright",
    ("apostrophe", "minus", False): "minus",
    ("apostrophe", "underscore", True): "minus",
    # Colemak
    ("p", "colon", True): "semicolon",
    # AZERTY, where the full stop and the slash need Shift
    ("m", "question", True): "comma",
    ("comma", "semicolon", False): "period",
    ("comma", "period", True): "period",
    ("period", "colon", False): "slash",
    ("period", "slash", True): "slash",
    ("slash", "exclam", False): "semicolon",  # the one name that is left over
    ("slash", "equal", False): "semicolon",
}
_BOUND_BY_DEFAULT = ("comma", "period", "slash")


def name_of(system: str, keysym: str, code: int, shifted: bool = False) -> str:
    """A Latin letter goes by its label, and so does punctuation that a layout has moved.

    Any other key goes by its place on a US keyboard, so that Shift and the layout do not matter.
    """
    typed = _SIGNS.get(keysym, keysym.lower())
    label, place = ALIASES.get(typed, typed), _PLACES[system].get(code)
    if place is None or _is_letter(label):
        return label
    if moved := _MOVED.get((place, label, shifted)):
        return moved
    if _is_letter(place):
        return label if label in KEYS and not label.isdigit() else place
    # Russian and Turkish have their full stop in the slash's place, and no slash of their own.
    keeps_place = shifted or place.startswith("kp_") or (place, label) == ("slash", "period")
    return label if label in _BOUND_BY_DEFAULT and not keeps_place else place


def _is_letter(name: str) -> bool:
    return len(name) == 1 and "a" <= name <= "z"
