import gettext
from string import Formatter

import pytest

from blocks_tk.i18n import LANGUAGES, system_language
from scripts.translate import CATALOGUES, as_mo, read_po, source_texts

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}


def test_every_language_but_english_has_a_catalogue():
    assert {path.parts[-3] for path in CATALOGUES} == set(LANGUAGES) - {"en"}


@each_catalogue
def test_no_translation_is_missing_or_left_over(path):
    translated = {text for text, translation in read_po(path).items() if text and translation}
    assert translated == set(source_texts()), "run python scripts/translate.py"


@each_catalogue
def test_translations_keep_their_fields(path):
    assert [text for text, to in read_po(path).items() if text and fields(text) != fields(to)] == []


@each_catalogue
def test_the_compiled_catalogue_is_current_and_gettext_reads_it(path):
    translations, compiled = read_po(path), path.with_suffix(".mo")
    assert compiled.read_bytes() == as_mo(translations), "run python scripts/translate.py"
    with compiled.open("rb") as file:
        catalogue = gettext.GNUTranslations(file)
    assert {text: catalogue.gettext(text) for text in translations} == translations


@pytest.mark.parametrize(
    ("environ", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, "zh"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": ""}, "en"),
    ],
)
def test_the_systems_language(environ, language):
    assert system_language(environ) == language
