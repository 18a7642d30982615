"""Bring a language's catalogues up to date: `python -m labutils.course.catalogues LANGUAGE`."""

import io
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from labutils import locale
from labutils.course import lessons
from labutils.course.files import write_atomically
from labutils.grading import labs
from labutils.grading.source import exercise_source
from labutils.locale.code import translate_code

Key = str | tuple[str, ...]  # a text, or its singular and plural

_PACKAGE = locale.FOLDER.parent
_MARKS = {"tr": None, "N_": None, "tr_count": (1, 2)}


def templates() -> dict[str, list[Key]]:
    """The English texts of each catalogue, in the order in which they are written."""
    homes: dict[Key, str] = {}
    for lab_id in labs.ids():
        for text in _texts_of_lab(lab_id):
            homes.setdefault(text, lab_id.lower())
    for file in sorted(_PACKAGE.rglob("*.py")):
        for _, key, *_ in extract_from_file("python", file, _MARKS):
            homes.setdefault(key, _catalogue_for(file))
    found = defaultdict(list)
    for key, home in homes.items():
        found[home].append(key)
    return {**found, **{f"lessons/{each.stem}": texts_of(each) for each in lessons.sources()}}


def read(language: str, name: str) -> Catalog:
    path = locale.FOLDER / language / f"{name}.po"
    return read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog(language)


def write(language: str, name: str, catalogue: Catalog) -> None:
    content = io.BytesIO()
    write_po(
        content,
        catalogue,
        width=0,
        omit_header=True,
        ignore_obsolete=True,
        include_previous=True,
    )
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    write_atomically(locale.FOLDER / language / f"{name}.po", header.encode() + content.getvalue())


def refresh(language: str) -> None:
    """Add the new texts. A changed one keeps its old translation, marked as fuzzy."""
    for name, keys in templates().items():
        template, catalogue = Catalog(), read(language, name)
        for key in keys:
            template.add(key)
        catalogue.update(template)
        for message in catalogue:
            message.flags &= {"fuzzy"}  # Babel takes a percentage for a placeholder
        write(language, name, catalogue)


def _catalogue_for(file: Path) -> str:
    match file.relative_to(_PACKAGE).parts:
        case ("grading", "labs", lab, _):
            return lab
        case (folder, _, *_):
            return folder
    return "package"


class _Recorder(dict[str, None]):
    """Stands in for a translation, and notes each text that it is asked for."""

    def __call__(self, text: str) -> str:
        self[text] = None
        return text


def texts_of(source: Path) -> list[Key]:
    list(lessons.cells(source, solved=True, translate=(texts := _Recorder())))
    return list(texts)


def _texts_of_lab(lab_id: str) -> Iterator[str]:
    lab = labs.load(lab_id)
    for exercise in lab.functions:
        source = exercise_source(exercise.reference, solved=True)
        translate_code(source, in_source := _Recorder(), strings=False)
        yield from (*in_source, *exercise.hints, *exercise.mistakes, *exercise.errors.values())
        yield from (*exercise.ignored.values(), *filter(None, [exercise.so_far]))
        yield from (case.rule for case in exercise.draw_cases(0) if case.rule)
    for question in lab.questions:
        yield question.prompt
        for choice in question.choices.items():
            yield from choice


if __name__ == "__main__":
    refresh(sys.argv[1])
