"""Joute's side of a Python strategy. It runs once, when the image is made, and its functions run in each match."""

import gc
import importlib
import importlib.machinery
import importlib.util
import io
import os
import random
import sys
import traceback
import types
import typing

# Importing a module means compiling it, so those that strategies often use are imported in advance.
COMMON_MODULES = """
    __future__ abc array ast bisect collections collections.abc contextlib copy csv dataclasses datetime decimal
    difflib enum fractions functools graphlib hashlib heapq inspect itertools json logging math numbers operator
    pathlib pprint queue re statistics string struct textwrap time unicodedata warnings
"""
# These are ways to JavaScript or to raw memory. They could not work anyway, and this way they say so.
ABSENT_MODULES = "js pyodide pyodide_js _pyodide _pyodide_core ctypes _ctypes"

HINTS = {
    ModuleNotFoundError: "\nJoute has only the standard library, and the files of your project.",
    FileNotFoundError: "\nA strategy can read only the files of its project whose names stand in quotes in its code.",
}

LONGEST_MOVE = 200
LONGEST_PRINT = 5000
FRAMES_SHOWN = 12

folder = ""
decide_play = None
whole_number = int


class Fields(dict):
    """Plain data from the game, such as a piece or an outcome. Its keys are its attributes too."""


def mapping(pairs):
    return {tuple(key) if isinstance(key, list) else key: value for key, value in pairs}


class StandIn:
    """A state or a board. It never changes, so a copy of it is itself."""

    __slots__ = ("__weakref__",)

    def __new__(cls):
        raise TypeError(f"a {cls.__name__} comes only from the game")

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self

    def __repr__(self):
        if hasattr(self, "to_string"):
            return self.to_string()
        fields = vars(self.to_json()) if hasattr(self, "to_json") else {}
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in fields.items())})"


class Method:
    """Binds one of the game's functions to the state or the board that it is read from."""

    __slots__ = ("function",)

    def __init__(self, function):
        self.function = function

    def __get__(self, instance, owner):
        return self.function if instance is None else types.MethodType(self.function, instance)


def define_class(name, members):
    namespace = {member: (Method if is_method else property)(function) for member, is_method, function in members}
    return type(name, (StandIn,), {**namespace, "__slots__": (), "__module__": "joute"})


class Log(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, send):
        self.send = send

    def write(self, text):
        self.send(text[:LONGEST_PRINT].encode(errors="replace").decode())
        return len(text)


class TypeNames:
    """Lets `from joute import State` work. The types are only for editors, so here each is `Any`."""

    def find_spec(self, name, path=None, target=None):
        if name == "joute" or name.startswith("joute.") and name != "joute.search":
            return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        def find_type(name):
            if not name[0].isupper():
                raise AttributeError(f"{module.__name__} has only types, and {name} is not one")
            return typing.Any

        module.__getattr__ = find_type


def begin_match(write, strategy_folder):
    global folder
    folder = strategy_folder
    sys.stdout = sys.stderr = Log(write)
    # The image holds the generator as it was when it was made.
    random.seed()


def load(path):
    global decide_play
    try:
        sys.path.insert(0, os.path.dirname(path))
        # The project is a package too, so that `from . import helper` works.
        package = sys.modules["__project__"] = types.ModuleType("__project__")
        package.__path__ = [folder]
        loader = importlib.machinery.SourceFileLoader(
            "__project__." + path[len(folder) : -3].replace(".", "_").replace("/", "."), path
        )
        spec = importlib.util.spec_from_loader(loader.name, loader)
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        loader.exec_module(module)
        decide_play = getattr(module, "decide_play", None)
    except BaseException as error:
        return explain(error)
    if not callable(decide_play):
        return "threw", "decide_play must be a function at the top level of the file: def decide_play(state):"
    return "done", ""


def decide(state):
    try:
        move = decide_play(state)
    except BaseException as error:
        return explain(error)
    if isinstance(move, str) and len(move) <= LONGEST_MOVE:
        # A NUL would end the text early, and so could make a wrong move look right.
        return "move", move.encode(errors="replace").decode().replace("\0", "\\0")
    return "notMove", f"decide_play must return one move as a string, but {describe_reply(move)}"


def describe_reply(reply):
    if reply is None:
        return "it returned None. Is a return missing?"
    if isinstance(reply, str):
        return f"it returned a text of {len(reply)} characters"
    if isinstance(reply, types.CoroutineType):
        reply.close()
        return "it returned a coroutine. It must not be async"
    return f"it returned a value of type {type(reply).__name__}"


def explain(error):
    """Gives the traceback with only the team's own lines, and of those only the last few."""
    # Freeing a very deep traceback would overflow the stack, and the match is over anyway.
    sys.last_exc = error
    if isinstance(error, MemoryError):
        return "outOfMemory", ""
    report = traceback.TracebackException.from_exception(error, limit=-FRAMES_SHOWN, compact=True)
    each = report
    while each is not None:
        each.stack[:] = [frame for frame in each.stack if frame.filename.startswith(folder)]
        each = each.__cause__ or each.__context__
    text = "".join(report.format()).replace(folder, "").replace("__project__.", "").rstrip()
    text += HINTS.get(type(error), "")
    return "threw", text[:LONGEST_PRINT].encode(errors="replace").decode()


for name in COMMON_MODULES.split():
    importlib.import_module(name)
sys.modules.update(dict.fromkeys(ABSENT_MODULES.split()))
sys.meta_path.insert(0, TypeNames())
sys.argv = [""]
# This loads all that a traceback needs, which would otherwise be on the strategy's clock.
try:
    random.chioce
except AttributeError as error:
    explain(error)
gc.collect()
gc.freeze()
