"""Imports a team's project as CPython would, although this Python has already imported much of the standard library."""

import _imp
import importlib
import os
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location

ROOT = "/strategy"
# The project's folder is a package too, so that `from . import helper` works.
ROOT_PACKAGE = "__project__"
# No CPython lets a project replace these, nor the frozen ones such as `os`, nor its built-in private ones.
FIXED = {*"__main__ atexit builtins encodings errno faulthandler gc itertools marshal posix pwd sys time".split()}
FIXED.update(name for name in sys.builtin_module_names if name[0] == "_")
IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]*(\.)[\w.]*[ \t]+import\b|(?:from|import)[ \t]+(\w+))", re.MULTILINE)
STANDARD_PATH = list(sys.path)


class Giver:
    """Answers an import with modules that exist already. `find` gives them by name."""

    def __init__(self, find):
        self.find = find

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        sys.modules.update(self.find())


class Project:
    """A finder that comes before all others. `names` are those of the project's modules, in whatever folder."""

    def __init__(self, entry, names):
        self.path = f"{ROOT}/{entry}"
        self.folder, file = os.path.split(self.path)
        self.stem = os.path.splitext(file)[0]
        self.module = None
        # Whether the project or the library has the last word depends on `sys.path` at the time of the import.
        self.set_aside = {}
        for name in names:
            is_taken = name in sys.modules or name in sys.builtin_module_names or name == "joute"
            if is_taken and name not in FIXED and not _imp.is_frozen(name):
                family = [each for each in sys.modules if each.partition(".")[0] == name]
                self.set_aside[name] = {each: sys.modules.pop(each) for each in family}

    def find_spec(self, name, path=None, target=None):
        if name == ROOT_PACKAGE:
            spec = ModuleSpec(name, None, is_package=True)
            if is_package(ROOT):
                spec = spec_from_file_location(name, f"{ROOT}/__init__.py")
            spec.submodule_search_locations = [ROOT]
        elif name in self.set_aside:
            spec = self.find_own(name) or self.find_standard(name)
        elif name.rpartition(".")[2] == self.stem and name not in FIXED and not _imp.is_frozen(name):
            spec = PathFinder.find_spec(name, path)
        else:
            return None
        # The entry is one module, under whatever name it is imported.
        if spec is not None and spec.origin is not None and os.path.abspath(spec.origin) == self.path:
            return ModuleSpec(name, Giver(lambda: {name: self.run_entry()}), origin=self.path)
        return spec

    def find_own(self, name):
        end = sys.path.index(STANDARD_PATH[0]) if STANDARD_PATH[0] in sys.path else None
        spec = PathFinder.find_spec(name, sys.path[:end])
        # A folder with no __init__.py hides nothing. Nor does the entry, so that a `random.py` can import random.
        return spec if spec is not None and spec.origin not in (None, self.path) else None

    def find_standard(self, name):
        family = self.set_aside[name]
        return ModuleSpec(name, Giver(lambda: family)) if family.get(name) is not None else None

    def restore_library(self):
        """For Joute's own use, once the strategy has failed."""
        sys.path = list(STANDARD_PATH)
        for family in self.set_aside.values():
            sys.modules.update(family)

    def load(self):
        """Imports the entry as `python entry.py` finds things, or as `python -m package.entry` does if only that can work."""
        top = self.folder
        while top != ROOT and is_package(top):
            top = os.path.dirname(top)
        below = self.folder[len(top) :].split("/")[1:]
        is_member = is_package(self.folder) and self.needs_package(below[:1])
        if not is_member or is_package(top):
            below = [ROOT_PACKAGE, *self.folder[len(ROOT) :].split("/")[1:]]
        self.package = ".".join(below)
        self.is_member = is_member

        first = [] if is_member and is_package(top) else [top] if is_member else [self.folder]
        # What only the other way of running it would find comes last, where it hides nothing.
        sys.path[:] = dict.fromkeys([*first, *sys.path, self.folder, top, ROOT])
        sys.argv = [self.path]
        sys.meta_path.insert(0, self)
        if is_member:
            importlib.import_module(self.package)
        return self.run_entry()

    def needs_package(self, names):
        with open(self.path, "rb") as file:
            return any(dot or name.decode() in names for dot, name in IMPORT.findall(file.read()))

    def run_entry(self):
        if self.module is not None:
            return self.module
        name = self.package if self.stem == "__init__" else f"{self.package}.{self.stem.replace('.', '_')}"
        loader = SourceFileLoader(name, self.path)
        module = self.module = module_from_spec(spec_from_file_location(name, self.path, loader=loader))
        if not self.is_member and self.stem not in sys.modules and self.stem not in sys.stdlib_module_names:
            module.__name__ = self.stem
        # A pickle that the entry wrote when it ran as a script has its classes in `__main__`.
        sys.modules.update(dict.fromkeys([name, module.__name__, "__main__"], module))
        exec(loader.get_code(name), vars(module))
        return module


def is_package(folder):
    return os.path.isfile(f"{folder}/__init__.py")
