"""Keeps the import paths of release 0.1.0 working. Nothing in the project uses them.

Importing this package is all it takes. An old path then gives the very module that `paths` names.
"""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from valuesite.compat import retired
from valuesite.compat.paths import MOVED, RETIRED


class OldPaths(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        # Python hands the importer whatever it finds under that name afterwards.
        sys.modules[old] = moved = import_module(MOVED[old])
        for name in RETIRED.get(old, ()):
            setattr(moved, name, getattr(retired, name))


sys.meta_path.insert(0, OldPaths())
