import pytest

from neuro_assets.orchestration import code_version
from neuro_assets.orchestration.code_version import CodeVersions

FILES = {
    "__init__.py": "",
    "assets.py": """
from typing import TYPE_CHECKING
from toy.shared import helper
if TYPE_CHECKING:
    from toy.hints import Hint
LIMIT = 3

def first():
    from toy.science.fit import fit
    return fit(LIMIT)

def second():
    from toy import plugins
    return helper(plugins)
""",
    "hints.py": "Hint = int\n",
    "shared.py": "def helper(x): return 'templates'\n",
    "templates/page.html": "<p>\n",
    "science/__init__.py": "",
    "science/fit.py": "import numpy\nfrom toy.science.deep import x\n",
    "science/deep.py": "x = 1\n",
    "science/unused.py": "x = 1\n",
    "plugins/__init__.py": "",
    "plugins/one.py": "x = 1\n",
}


@pytest.fixture
def package(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "toy" / name).write_text(text)
    return tmp_path / "toy"


def versions(package):
    found = CodeVersions(package.parent / "cache.json", package)
    result = {name: found.of(package / "assets.py", name) for name in ("first", "second")}
    found.save()
    return result


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("assets.py", "fit(LIMIT)", "fit(LIMIT + 1)", {"first"}),
        ("assets.py", "LIMIT = 3", "LIMIT = 4", {"first"}),
        ("science/deep.py", "1", "2", {"first"}),
        ("templates/page.html", "p", "b", {"second"}),
        ("plugins/one.py", "1", "2", {"second"}),
        ("science/unused.py", "1", "2", set()),
        ("hints.py", "int", "str", set()),
    ],
)
def test_an_edit_changes_the_versions_of_the_functions_that_reach_it(package, file, old, new, changed):
    before = versions(package)
    (package / file).write_text(FILES[file].replace(old, new))
    assert {name for name, version in versions(package).items() if version != before[name]} == changed


def test_a_new_library_version_reaches_only_its_users(package, monkeypatch):
    before = versions(package)
    monkeypatch.setattr(code_version, "library_versions", lambda: {"numpy": "99"})
    assert {name for name, version in versions(package).items() if version != before[name]} == {"first"}


def test_versions_do_not_depend_on_where_the_package_is(package):
    before = versions(package)
    (package.parent / "elsewhere").mkdir()
    assert versions(package.rename(package.parent / "elsewhere" / "toy")) == before
