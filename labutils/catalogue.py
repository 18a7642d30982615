"""Find a film by its title, however it is typed."""

import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches

import pandas as pd


class Catalogue:
    """The films of a table with the columns `title` and `year`. A film's number is its row."""

    def __init__(self, films: pd.DataFrame) -> None:
        self.titles = [f"{title} ({year})" for title, year in zip(films["title"], films["year"])]
        self._films: dict[str, list[int]] = defaultdict(list)
        for film, (title, year) in enumerate(zip(films["title"], films["year"])):
            # Other names of a film follow in brackets: "Seven (a.k.a. Se7en)".
            names = {_plain(name) for name in (title, *re.split(r"\((?:a\.k\.a\.)?", title))} - {""}
            for key in sorted({*names, *(f"{name} {year}" for name in names)}):
                self._films[key].append(film)
        self._names = [key for key in self._films if not re.search(r" \d{4}$", key)]

    def find(self, title: str) -> int:
        """The number of the film. If there is none, or several, the error lists the closest."""
        found = self._films.get(_plain(title), [])
        if len(found) == 1:
            return found[0]
        if found:
            choices = "; ".join(self.titles[film] for film in found)
            raise ValueError(f"Several films are called {title!r}. Add the year: {choices}.")
        close = "; ".join(self.close_matches(title, 3))
        advice = f"Close matches: {close}." if close else "Try another title, in English."
        raise ValueError(f"No film is called {title!r}. {advice}")

    def close_matches(self, title: str, count: int = 5) -> list[str]:
        """The titles that hold these words or, if there are none, those spelt most like them."""
        typed = _plain(title)
        keys = [key for key in self._films if typed and f" {typed}" in f" {key}"]
        keys = sorted(keys, key=len) or get_close_matches(typed, self._names, count, cutoff=0.7)
        films = dict.fromkeys(film for key in keys for film in self._films[key])
        return [self.titles[film] for film in films][:count]


def _plain(title: str) -> str:
    """Without capitals, accents, punctuation or a leading article."""
    letters = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", str(title).casefold()))
    return re.sub(r"^(the|an?) ", "", " ".join(re.findall(r"\w+", letters.replace("&", " and "))))
