"""Finding the modules of a package, so that a new table, modality or study needs no entry in a list."""

import pkgutil
from importlib import import_module
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


def module_names(package: ModuleType) -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(package.__path__))


def module_in(package: ModuleType, name: str) -> ModuleType:
    return import_module(f"{package.__name__}.{name}")


def constants_in(package: ModuleType, kind: type[T]) -> list[T]:
    """Each module-level value of one type, alone or in a tuple or dict, once and in the order of declaration."""
    found: dict[int, T] = {}
    for name in module_names(package):
        for value in vars(module_in(package, name)).values():
            items = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            found |= {id(item): item for item in items if isinstance(item, kind)}
    return list(found.values())
