"""The docs agree with the product: examples run, names exist and links lead somewhere."""

import ast
import inspect
import pkgutil
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

import labutils
from labutils import algorithms, catalogue, datasets, environments, explorers, plots
from labutils.grading import labs
from tests.manual import run_examples

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
CODE_BLOCK = re.compile(r"^```.*?^```", re.M | re.S)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def prose(path):
    return CODE_BLOCK.sub("", read(path))


API = read("docs/api.md")
SIGNATURES = [
    signature
    for first_cell in re.findall(r"^\| (`.*?) \|", API, re.M)
    for signature in re.findall(r"`(.+?)`", first_cell)
]


@pytest.fixture(scope="module")
def known():
    """What a name in the manual may begin with: a module, or a class for its methods."""
    modules = [labutils, catalogue, datasets, environments, explorers, explorers.controls, plots]
    for module in pkgutil.iter_modules(algorithms.__path__):
        modules.append(import_module(f"labutils.algorithms.{module.name}"))
    names = {module.__name__.rpartition(".")[2]: module for module in modules}
    for module in modules:
        names.update(inspect.getmembers(module, inspect.isclass))
    return {**names, "Lab": labutils.Lab}


def test_the_manuals_examples_run(capsys):
    namespace = run_examples(API)
    assert not namespace["run"].diverged
    assert namespace["verdict"].status == "failed"
    assert not namespace["explorer"].error
    assert namespace["explorer"].plotted("limit")[0, 0] == 5000
    assert sum(namespace["totals"][-20:]) > 1.5 * sum(namespace["totals"][:20])  # it learns
    assert namespace["scores"].mean() > 0.9 and namespace["F1"] > 0.9
    accuracies = re.findall(r"Test accuracy: (\S+)", capsys.readouterr().out)
    assert min(map(float, accuracies)) > 0.9


@pytest.mark.parametrize("signature", SIGNATURES, ids=lambda text: text.partition("(")[0])
def test_a_signature_in_the_manual_is_the_real_one(signature, known):
    name, _, arguments = signature.partition("(")
    first, *others = name.split(".")
    real = inspect.signature(reduce(getattr, others, known[first])).parameters.values()
    real = [(each.name, each.default) for each in real if each.name != "self"]
    listed = []
    for argument in filter(None, arguments.removesuffix(")").split(", ")):
        parameter, _, default = argument.lstrip("*").partition("=")
        if parameter not in ("", "…"):
            value = ast.literal_eval(default) if default else inspect.Parameter.empty
            listed.append((parameter, value))
    assert listed == (real[: len(listed)] if "…" in arguments else real)


def test_the_manual_lists_the_general_plots_and_explorers():
    listed = {signature.partition("(")[0] for signature in SIGNATURES}
    assert {f"plots.{name}" for name in plots.__all__} <= listed
    assert {f"explorers.{name}" for name in explorers.__all__} <= listed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"""(?:\]\(|(?:src|href)=")(?!\w+:)([^)"\s]+)""", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (
            anchor and target.suffix == ".md" and anchor not in anchors(target)
        ):
            broken.append(link)
    assert not broken


def skeleton(page):
    """What a page shares with its translation, whose commands and paths may name its language."""
    text = re.sub(r" --language zh| EDITION=zh|[-.]zh\b|\bzh/", "", read(page))
    words = CODE_BLOCK.sub("", text)
    return {
        "headings, rows and items": re.findall(r"^(#+|\||-) ", words, re.M),
        "code blocks": [re.sub(r" *#.*", "", block) for block in CODE_BLOCK.findall(text)],
        "code": set(re.findall(r"`[^`]+`", words)),
        "links": set(re.findall(r"\]\(([^)#]*)", words)),
        "numbers": set(re.findall(r"\d+(?:[.,]\d+)*", words)),
    }


@pytest.mark.parametrize("page", [p for p in PAGES if ".zh." in p.name], ids=lambda page: page.name)
def test_a_chinese_page_keeps_up_with_the_english(page):
    assert skeleton(page) == skeleton(page.with_name(page.name.replace(".zh.", ".")))


def test_the_map_of_the_algorithms_names_real_labs_and_modules(known):
    rows = re.findall(r"^ +(\w*\d) {2,}(.*?) {2,}(.*)$", algorithms.__doc__, re.M)
    assert len(rows) >= 14
    public = {
        each.name for each in pkgutil.iter_modules(algorithms.__path__) if each.name[0] != "_"
    }
    listed = {name for _, *columns in rows for column in columns for name in column.split(", ")}
    assert public <= listed | set(re.findall(r"`(\w+)`", algorithms.__doc__))
    for lab_id, exercises, models in rows:
        homes = {each.reference.__module__ for each in labs.load(lab_id).exercises}
        assert {known[name].__name__ for name in exercises.split(", ")} <= homes
        assert set(models.split(", ")) <= known.keys()
