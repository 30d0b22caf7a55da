"""An asset's code version: its function, all project code and data that it reaches, and the libraries' versions.

Modules are parsed, never imported. A module reaches what it imports anywhere but under `TYPE_CHECKING`; every module of
a package that it imports by name; and each data file or folder of the project that one of its strings names.
"""

import ast
import contextlib
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

from neuro_assets.warehouse.hashing import digest, file_digest, files_in
from neuro_assets.warehouse.layout import write_atomically

PACKAGE = Path(__file__).resolve().parents[1]
LIBRARIES = {
    "PyWavelets": "pywt",
    "SimpleITK": "SimpleITK",
    "scikit-learn": "sklearn",
    **{name: name for name in ("anndata", "lifelines", "matplotlib", "networkx", "numba", "numpy", "nyxus")},
    **{name: name for name in ("pandas", "pyarrow", "pydicom", "scanpy", "scipy")},
}
"""Distributions that can change a result, and the names that they are imported by."""


def library_versions() -> dict[str, str]:
    """The installed ones, so that adding an extra rebuilds what was left empty without it."""
    versions = {}
    for name in LIBRARIES:
        with contextlib.suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        node = pending.pop()
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield node
            pending.extend(ast.iter_child_nodes(node))


def _imported(node: ast.AST) -> dict[str, str]:
    """The local names that an import statement binds, and the dotted name behind each."""
    if isinstance(node, ast.Import):
        return {alias.asname or alias.name.partition(".")[0]: alias.name for alias in node.names}
    if isinstance(node, ast.ImportFrom):
        return {alias.asname or alias.name: f"{node.module}.{alias.name}" for alias in node.names}
    return {}


def _mentions(tree: ast.AST) -> list[str]:
    """Dotted names that the code imports, and the steps of each string that could be a path."""
    found: set[str] = set()
    for node in _walk(tree):
        found.update(_imported(node).values())
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " not in node.value:
            found.update(node.value.split("/"))
    return sorted(found)


def _functions(source: str) -> dict[str, tuple[str, list[str]]]:
    """For each function: its text with that of the module-level definitions it uses, and what those mention."""
    tree, lines = ast.parse(source), source.splitlines()
    imports = {name: target for node in tree.body for name, target in _imported(node).items()}
    definitions: dict[str, ast.stmt] = {}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            definitions[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names = [name for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)]
            definitions |= {name.id: node for name in names}
    found = {}
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        parts: list[ast.stmt] = [function]
        mentions: set[str] = set()
        for part in parts:
            used = sorted({node.id for node in ast.walk(part) if isinstance(node, ast.Name)})
            mentions.update(_mentions(part), (imports[name] for name in used if name in imports))
            parts += [definitions[name] for name in used if name in definitions and definitions[name] not in parts]
        starts = [min(node.lineno for node in [part, *getattr(part, "decorator_list", [])]) for part in parts]
        text = [lines[start - 1 : part.end_lineno] for start, part in zip(starts, parts, strict=True)]
        found[function.name] = (digest(text), sorted(mentions))
    return found


class CodeVersions:
    """Code versions for one package. What parsing finds is kept in `store`, by the checksum of the source."""

    def __init__(self, store: Path, package: Path = PACKAGE) -> None:
        self._store, self._package = store, package
        self._stored: dict[str, Any] = {}
        with contextlib.suppress(OSError, ValueError):
            self._stored = json.loads(store.read_bytes())
        self._sources: dict[Path, bytes] = {}
        self._parsed: dict[str, Any] = {}
        self._modules: dict[Path, tuple[str, set[Path], set[str]]] = {}
        self._libraries = library_versions()
        self._parser = file_digest(Path(__file__))

    def of(self, path: Path, function: str) -> str:
        """The version of a function in the module at `path`."""
        text, mentions = self._parse(path, _functions)[1][function]
        pending, imported = self._resolve(mentions)
        reached: dict[Path, str] = {}
        while pending:
            file = pending.pop()
            reached[file], files, names = self._module(file)
            pending |= files - reached.keys()
            imported |= names
        versions = {name: version for name, version in self._libraries.items() if LIBRARIES[name] in imported}
        return digest([text, sorted(reached.values()), versions])[:16]

    def save(self) -> None:
        if self._store.parent.is_dir() and self._parsed.keys() != self._stored.keys():
            with contextlib.suppress(OSError):
                write_atomically(self._store, json.dumps(self._parsed).encode())
                self._stored = dict(self._parsed)

    def _parse(self, path: Path, parser: Callable[[str], Any]) -> tuple[str, Any]:
        if path not in self._sources:
            self._sources[path] = path.read_bytes()
        source = self._sources[path]
        checksum = hashlib.sha256(source).hexdigest()
        key = f"{self._parser[:12]} {parser.__name__} {checksum}"
        if key not in self._parsed:
            self._parsed[key] = self._stored[key] if key in self._stored else parser(source.decode())
        return checksum, self._parsed[key]

    def _module(self, path: Path) -> tuple[str, set[Path], set[str]]:
        """A file's checksum, and the files and libraries that it reaches directly."""
        if path not in self._modules:
            if path.suffix == ".py":
                checksum, mentions = self._parse(path, lambda source: _mentions(ast.parse(source)))
            else:
                checksum, mentions = file_digest(path), []
            self._modules[path] = (checksum, *self._resolve(mentions))
        return self._modules[path]

    def _resolve(self, mentions: Iterable[str]) -> tuple[set[Path], set[str]]:
        files: set[Path] = set()
        for mention in mentions:
            files.update(self._targets.get(mention) or self._owner(mention))
        return files, {mention.partition(".")[0] for mention in mentions}

    def _owner(self, mention: str) -> list[Path]:
        """The module that defines an imported name."""
        return self._targets.get(mention.rpartition(".")[0], []) if mention.startswith(self._package.name) else []

    @cached_property
    def _targets(self) -> dict[str, list[Path]]:
        """The files behind each dotted module or package name, and behind each name of a data file or folder."""
        targets: dict[str, list[Path]] = {}
        folders = [(self._package, self._package.name)]
        for folder, package in folders:
            for path in sorted(folder.glob("[!.]*")):
                if path.suffix == ".py":
                    targets[f"{package}.{path.stem}"] = [path]
                    targets.setdefault(package, []).append(path)
                elif (path / "__init__.py").exists():
                    folders.append((path, f"{package}.{path.name}"))
                elif path.name != "__pycache__" and path.parent.name != "catalog":
                    targets.setdefault(path.name, []).extend(files_in(path))
        targets[self._package.name] = [self._package / "__init__.py"]
        return targets
