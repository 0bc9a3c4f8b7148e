"""Joute's side of a Python strategy. It runs once, when the image is made, and its functions run in each match."""

import errno
import gc
import importlib
import importlib.machinery
import io
import itertools
import random
import re
import sys
import traceback
import types
import typing
from time import perf_counter

from _joute_importing import ROOT, Project

# Importing a module means compiling it, so those that strategies often use are imported in advance.
COMMON_MODULES = """
    __future__ abc array ast bisect collections collections.abc contextlib copy csv dataclasses datetime decimal
    difflib enum fractions functools graphlib hashlib heapq inspect itertools json logging math numbers operator
    pathlib pprint queue re statistics string struct textwrap time unicodedata warnings
"""
# These are ways to JavaScript or to raw memory. They could not work anyway, and this way they say so.
ABSENT_MODULES = "js pyodide pyodide_js _pyodide _pyodide_core ctypes _ctypes"

# How the library says that it could not write a file, where it raises no PermissionError.
CANNOT_WRITE = re.compile("No usable temporary directory|unable to open database|attempt to write a readonly")
# How it says that it has no threads, processes or alarms.
CANNOT_RUN = re.compile("can't start new thread|This Python build lacks|module '(signal|time|os)' has no attribute")

LONGEST_MOVE = 200
LONGEST_PRINT = 5000
FRAMES_SHOWN = 12
MOST_DIFFERENCES = 3
# Watching makes a caught error four times slower, and some searches catch one at every node.
ERRORS_WATCHED = 10_000
# The first two are common and never Joute's. After the others, there may be no room to look.
NOT_LOOKED_AT = (LookupError, ValueError, MemoryError, RecursionError)
YOUNG_TURNS = 3
# One of the places in `sys.monitoring` that Python gives to no kind of tool.
MONITOR = 4
FOLDER = f"{ROOT}/"

project = None
send_log = None
send_difference = None
differences = set()
errors_seen = itertools.count()
young_turns = 0
decide_play = None
state_from_text = None
whole_number = int


class Fields(dict):
    """Plain data from the game, such as a piece or an outcome. Its keys are its attributes too."""

    def __hash__(self):
        return hash(frozen(self))


def frozen(data):
    if isinstance(data, dict):
        return frozenset((key, frozen(value)) for key, value in data.items())
    return tuple(map(frozen, data)) if isinstance(data, list) else data


def mapping(pairs):
    return {tuple(key) if isinstance(key, list) else key: value for key, value in pairs}


class StandIn:
    """A state or a board. It never changes, so a copy of it is itself. values.ts adds its equality and its hash."""

    __slots__ = ("__weakref__",)

    def __new__(cls):
        raise TypeError(f"a {cls.__name__} comes only from the game")

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self


class StateStandIn(StandIn):
    __slots__ = ()

    def __repr__(self):
        fields = {**vars(self.to_json()), "board": self.board}
        return f"State({', '.join(f'{name}={value!r}' for name, value in fields.items())})"

    def __reduce__(self):
        return unpickle_state, (self._pickle(),)


class BoardStandIn(StandIn):
    __slots__ = ()

    def __repr__(self):
        if hasattr(self, "to_string"):
            return self.to_string()
        # Programs use this text as a key, so two boards that differ must not share it.
        return object.__repr__(self) if self._state() is None else f"Board({self._key()})"

    def __reduce__(self):
        if self._state() is None:
            raise TypeError("only a state, a board and plain data of the game can be pickled")
        return getattr, (self._state(), "board")


def unpickle_state(text):
    return state_from_text(text)


class Method:
    """Binds one of the game's functions to the state or the board that it is read from."""

    __slots__ = ("function",)

    def __init__(self, function):
        self.function = function

    def __get__(self, instance, owner):
        return self.function if instance is None else types.MethodType(self.function, instance)


def define_class(name, base, members):
    namespace = {member: (Method if is_method else property)(function) for member, is_method, function in members}
    return type(name, (base,), {**namespace, "__slots__": (), "__module__": "joute"})


def define_state(members, from_text):
    global state_from_text
    state_from_text = from_text
    return define_class("State", StateStandIn, members)


def define_board(members):
    return define_class("Board", BoardStandIn, members)


class Log(io.BufferedIOBase):
    """What lies under `sys.stdout` and `sys.stderr`."""

    def __init__(self, name, number):
        self.name = name
        self.number = number

    def fileno(self):
        return self.number

    def writable(self):
        return True

    def write(self, data):
        data = memoryview(data).cast("B")
        send_log(str(data[: 4 * LONGEST_PRINT], "utf-8", "replace"))
        return len(data)

    def close(self):
        """It stays open, since a wrapper that the strategy makes and drops would close it."""


def open_log(name, number):
    stream = io.TextIOWrapper(Log(name, number), "utf-8", "replace", write_through=True)
    stream.mode = "w"
    return stream


class TypeNames:
    """Lets `from joute import State` work. The types are only for editors, so here each is `Any`."""

    def find_spec(self, name, path=None, target=None):
        if name == "joute" or name.startswith("joute.") and name != "joute.search" and not path:
            return importlib.machinery.ModuleSpec(name, self, is_package=True)

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        def find_type(name):
            if not name[0].isupper():
                raise AttributeError(f"{module.__name__} has only types, and {name} is not one")
            return typing.Any

        module.__getattr__ = find_type


def note_difference(code, offset, error):
    """Python calls it as an error is caught. One that comes from playing in Joute must not change a move in silence."""
    if next(errors_seen) == ERRORS_WATCHED:
        sys.monitoring.set_events(MONITOR, 0)
    if isinstance(error, NOT_LOOKED_AT) or not code.co_filename.startswith(FOLDER):
        return
    if not may_be_joutes(error) or len(differences) == MOST_DIFFERENCES:
        return
    # A `finally` or a `with` may pass the same error on.
    cause = f"{type(error).__name__}: {error}".replace(FOLDER, "")[:LONGEST_MOVE]
    if cause not in differences:
        differences.add(cause)
        file, line = code.co_filename.removeprefix(FOLDER), error.__traceback__.tb_lineno
        note = f"It may play differently here than on your computer. In {file}, line {line}, it met {cause}"
        send_difference(printable(note))


def may_be_joutes(error):
    if isinstance(error, OSError):
        return error.errno in (errno.ENOENT, errno.EACCES, errno.ENOSYS, errno.ENOTSUP)
    if isinstance(error, ModuleNotFoundError):
        return True
    return says(error, CANNOT_RUN) or says(error, CANNOT_WRITE)


def says(error, pattern):
    return any(type(text) is str and pattern.match(text) for text in error.args)


def hint_for(error):
    if isinstance(error, PermissionError) or says(error, CANNOT_WRITE):
        return "\nA strategy cannot write files. Keep what it learns in a variable."
    if isinstance(error, FileNotFoundError):
        return "\nA strategy can read only the files of its project. Upload a zip of its folder."
    if not isinstance(error, ModuleNotFoundError):
        return ""
    if error.name in sys.stdlib_module_names:
        return "\nJoute's Python lacks this part of the standard library."
    return "\nJoute has only the standard library, and the files of your project."


def begin_match(write, note):
    global send_log, send_difference
    send_log, send_difference = write, note
    # The image holds the generator as it was when it was made.
    random.seed()


def load(entry, module_names):
    global project, decide_play
    project = Project(entry, module_names)
    try:
        decide_play = getattr(project.load(), "decide_play", None)
    except BaseException as error:
        return explain(error)
    if not callable(decide_play):
        return "threw", "decide_play must be a function at the top level of the file: def decide_play(state):"
    # What the top level built is there to stay, so the collector need not spend a decision's time on it.
    gc.freeze()
    return "done", ""


def decide(state):
    try:
        move = decide_play(state)
        flush_logs()
    except BaseException as error:
        return explain(error)
    if isinstance(move, str) and len(move) <= LONGEST_MOVE:
        # A NUL would end the text early, and so could make a wrong move look right.
        return "move", printable(move).replace("\0", "\\0")
    return "notMove", f"decide_play must return one move as a string, but {describe_reply(move)}"


def flush_logs():
    """The strategy may have put a buffer of its own in their place."""
    for stream in sys.stdout, sys.stderr:
        if type(stream) is io.TextIOWrapper:
            try:
                stream.flush()
            except (OSError, ValueError):
                pass


def collect_garbage(budget_ms):
    """Does at once what the collector missed while leftovers.ts kept it waiting, or it would pause at any later time."""
    global young_turns
    missed = gc.get_count()[0]
    if not missed > gc.get_threshold()[0] > 0:
        return
    if young_turns > 0:
        young_turns -= 1
        gc.collect(0)
        return
    began = perf_counter()
    freed = gc.collect()
    share_of_time = 1000 * (perf_counter() - began) / max(1, budget_ms)
    kept = len(gc.get_objects())
    # Going again and again through what the strategy keeps would waste ever more of its time, and in the end lose it a match.
    if share_of_time > 2 / 3 or share_of_time * kept > (kept + freed) / 8:
        young_turns = float("inf")
    elif freed < missed // 4:
        young_turns = YOUNG_TURNS


def printable(text):
    return text.encode(errors="replace").decode()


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
    # Freeing all that the traceback holds would take time, and the match is over anyway.
    sys.last_exc = error
    if isinstance(error, MemoryError):
        return "outOfMemory", ""
    flush_logs()
    if project is not None:
        project.restore_library()
    report = traceback.TracebackException.from_exception(error, limit=-FRAMES_SHOWN, compact=True)
    each = report
    while each is not None:
        each.stack[:] = [frame for frame in each.stack if frame.filename.startswith(FOLDER)]
        each = each.__cause__ or each.__context__
    text = "".join(report.format()).replace(FOLDER, "").replace("__project__.", "").rstrip()
    text += hint_for(error)
    if isinstance(error, SyntaxError) and str(error.filename).startswith(FOLDER):
        text = f"Syntax error in the file {error.filename.removeprefix(FOLDER)}, line {error.lineno}.\n" + text
    return "threw", printable(text[:LONGEST_PRINT])


for name in COMMON_MODULES.split():
    importlib.import_module(name)
sys.modules.update(dict.fromkeys(ABSENT_MODULES.split()))
sys.meta_path.insert(0, TypeNames())
sys.stdout = sys.__stdout__ = open_log("<stdout>", 1)
sys.stderr = sys.__stderr__ = open_log("<stderr>", 2)
sys.monitoring.use_tool_id(MONITOR, "joute")
sys.monitoring.register_callback(MONITOR, sys.monitoring.events.EXCEPTION_HANDLED, note_difference)
sys.monitoring.set_events(MONITOR, sys.monitoring.events.EXCEPTION_HANDLED)
# This loads all that a traceback needs, which would otherwise be on the strategy's clock.
try:
    random.chioce
except AttributeError as error:
    explain(error)
gc.collect()
gc.freeze()
