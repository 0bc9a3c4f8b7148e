// Carries values between the rules, in JavaScript, and Python. Plain data is copied.
// An object with methods, such as a state or a board, stays here, and Python gets a stand-in with its members in snake case.
import type { StrategyState } from '#core/game/strategy-state.ts';
import { snakeCase, withSnakeCase } from '#core/text/text.ts';
import {
  boardKeyOf,
  hashOfData,
  hashOfState,
  isSameData,
  isSameState,
  pickleState,
  unpickleState,
} from './identity.ts';
import type { Machine } from './machine.ts';

/** The address of a Python object. Whoever is given a new one must release it. */
type PyObject = number;
type Native = (values: PyObject[]) => PyObject;

/** CPython's flags for the kinds of type, and for a C function that takes an array of arguments. */
const IS = { integer: 1 << 24, list: 1 << 25, tuple: 1 << 26, text: 1 << 28, dict: 1 << 29 };
const METH_FASTCALL = 0x80;
const TEXTS_KEPT = 20_000;

/** A call into CPython has failed, and Python's own exception is already set. */
class PythonFailed extends Error {}

/** Stands for `state.board` on its way to Python, since a board does not know its own position. */
class BoardOf {
  readonly state: StrategyState;

  constructor(state: StrategyState) {
    this.state = state;
  }
}

export class Values {
  readonly #machine: Machine;
  readonly #c: Machine['c'];
  readonly #constants: Record<'none' | 'true' | 'false' | 'float' | 'notImplemented', PyObject>;
  /** The names that runtime.py defines. */
  readonly #runtime: PyObject;
  /** What each stand-in stands for. */
  readonly #objects = new Map<PyObject, object>();
  /** The state of each stand-in that is a `state.board`. */
  readonly #boards = new Map<PyObject, StrategyState>();
  /** The stand-ins' classes, by an object's own class or else by its keys. */
  readonly #classes = new Map<unknown, PyObject>();
  /** Moves and keys come again and again, so their Python strings are kept. */
  readonly #texts = new Map<string, PyObject>();
  readonly #attributes = new Map<string, string>();
  readonly #natives: Native[] = [];
  /** A PyMethodDef. All the functions that Python is given share it, and differ in their index into `#natives`. */
  readonly #definition: number;

  constructor(machine: Machine) {
    const { c, addressOf } = machine;
    this.#machine = machine;
    this.#c = c;
    this.#constants = {
      none: addressOf('_Py_NoneStruct'),
      true: addressOf('_Py_TrueStruct'),
      false: addressOf('_Py_FalseStruct'),
      float: addressOf('PyFloat_Type'),
      notImplemented: addressOf('_Py_NotImplementedStruct'),
    };
    this.#runtime = c.PyImport_AddModule(machine.stringToNewUTF8('_joute'));
    const fields = [
      machine.stringToNewUTF8('method'),
      machine.addFunction((index, values, count) => this.#enter(index, values, count), 'iiii'),
      METH_FASTCALL,
      0,
    ];
    this.#definition = c.malloc(4 * fields.length);
    machine.HEAPU32.set(fields, this.#definition / 4);
  }

  /** Calls a function of runtime.py. */
  call(name: string, ...values: unknown[]): unknown {
    return this.#using(this.#callRaw(name, values), (result) => this.#fromPython(result));
  }

  #callRaw(name: string, values: unknown[]): PyObject {
    const c = this.#c;
    const callee = this.#using(this.#text(name), (key) => c.PyObject_GetAttr(this.#runtime, key));
    const tuple = this.#using(this.#toPython(values), c.PyList_AsTuple);
    return this.#using(callee, () => this.#using(tuple, () => c.PyObject_CallObject(callee, tuple)));
  }

  #using<Result>(object: PyObject, use: (object: PyObject) => Result): Result {
    if (object === 0) throw new PythonFailed();
    try {
      return use(object);
    } finally {
      this.#c.Py_DecRef(object);
    }
  }

  /** Python has called one of our functions. It gives 0 for an exception. */
  #enter(index: PyObject, first: number, count: number): PyObject {
    const c = this.#c;
    const values: PyObject[] = [];
    for (let at = 0; at < count; at++) values.push(this.#machine.HEAPU32[first / 4 + at]);
    try {
      return this.#natives[c.PyLong_AsLong(index)](values);
    } catch (error) {
      if (error instanceof PythonFailed) return 0;
      const kind = error instanceof TypeError ? 'TypeError' : 'ValueError';
      const message = withSnakeCase(String((error as Error)?.message ?? error));
      const type = this.#machine.HEAPU32[this.#machine.addressOf(`PyExc_${kind}`) / 4];
      const text = this.#text(message);
      if (text !== 0) this.#using(text, () => c.PyErr_SetObject(type, text));
      return 0;
    }
  }

  #function(native: Native): PyObject {
    const c = this.#c;
    return this.#using(c.PyLong_FromLong(this.#natives.push(native) - 1), (index) =>
      c.PyCFunction_NewEx(this.#definition, index, 0),
    );
  }

  #text(text: string): PyObject {
    const c = this.#c;
    const known = this.#texts.get(text);
    if (known !== undefined) return c.Py_NewRef(known);
    const bytes = this.#machine.stringToNewUTF8(text);
    if (bytes === 0) return c.PyErr_NoMemory();
    const object = c.PyUnicode_FromString(bytes);
    c.free(bytes);
    if (object !== 0 && text.length < 40 && this.#texts.size < TEXTS_KEPT)
      this.#texts.set(text, c.Py_NewRef(object));
    return object;
  }

  /** Gives 0 if Python is out of memory. */
  #toPython(value: unknown): PyObject {
    const c = this.#c;
    switch (typeof value) {
      case 'string':
        return this.#text(value);
      case 'number':
        if ((value | 0) === value) return c.PyLong_FromLong(value);
        return Number.isInteger(value) ? c.PyLong_FromDouble(value) : c.PyFloat_FromDouble(value);
      case 'bigint':
        return this.#callRaw('whole_number', [String(value)]);
      case 'boolean':
        return c.PyBool_FromLong(Number(value));
      case 'function':
        return this.#function((values) =>
          this.#toPython(value(...values.map((each) => this.#fromPython(each)))),
        );
      case 'object':
        if (value === null) break;
        if (Array.isArray(value)) return this.#list(value);
        if (value instanceof BoardOf) return this.#board(value.state);
        if (value instanceof Map) return this.#callRaw('mapping', [[...value]]);
        if (value instanceof Set || ArrayBuffer.isView(value))
          return this.#list([...(value as Set<unknown>)]);
        return this.#object(value as Record<string, unknown>);
    }
    return c.Py_NewRef(this.#constants.none);
  }

  #list(items: readonly unknown[]): PyObject {
    const c = this.#c;
    return this.#using(c.PyList_New(items.length), (list) => {
      for (let index = 0; index < items.length; index++) {
        const item = this.#toPython(items[index]);
        if (item === 0) return 0;
        c.PyList_SetItem(list, index, item);
      }
      return c.Py_NewRef(list);
    });
  }

  #board(state: StrategyState): PyObject {
    const board = this.#toPython(state.board);
    if (this.#objects.has(board)) this.#boards.set(board, state);
    return board;
  }

  #object(value: Record<string, unknown>): PyObject {
    const prototype = Object.getPrototypeOf(value);
    const isLiteral = prototype === Object.prototype || prototype === null;
    if (isLiteral && !Object.values(value).some((member) => typeof member === 'function'))
      return this.#fields(value);
    const shape = isLiteral ? Object.keys(value).join() : prototype;
    const type = this.#classes.get(shape) ?? this.#defineClass(value);
    if (type === 0) return 0;
    this.#classes.set(shape, type);
    const standIn = this.#c.PyType_GenericAlloc(type, 0);
    this.#objects.set(standIn, value);
    return standIn;
  }

  /** Plain data can be read both as `piece.owner` and as `piece['owner']`. */
  #fields(value: Record<string, unknown>): PyObject {
    const c = this.#c;
    return this.#using(this.#callRaw('Fields', []), (fields) => {
      for (const key in value) {
        const attribute = this.#attributes.get(key) ?? snakeCase(key);
        if (this.#attributes.size < TEXTS_KEPT) this.#attributes.set(key, attribute);
        const status = this.#using(
          this.#toPython(value[key]),
          (member) =>
            this.#using(this.#text(key), (name) => c.PyDict_SetItem(fields, name, member)) ||
            this.#using(this.#text(attribute), (name) => c.PyObject_SetAttr(fields, name, member)),
        );
        if (status !== 0) return 0;
      }
      return c.Py_NewRef(fields);
    });
  }

  #defineClass(example: Record<string, unknown>): PyObject {
    const names = new Set<string>();
    for (let each = example; each !== null && each !== Object.prototype; each = Object.getPrototypeOf(each))
      for (const name of Object.getOwnPropertyNames(each)) if (name !== 'constructor') names.add(name);
    type Members = Record<string, (...values: unknown[]) => unknown>;
    // Only a state has both. A board may well have `legalMoves`.
    const isState = names.has('legalMoves') && names.has('timeLeftMs');
    const members = [...names].map((name) => {
      if (isState && name === 'board') return [name, false, (self: StrategyState) => new BoardOf(self)];
      return typeof example[name] === 'function'
        ? [snakeCase(name), true, (self: Members, ...values: unknown[]) => self[name](...values)]
        : [snakeCase(name), false, (self: Members) => self[name]];
    });
    const type = isState
      ? this.#callRaw('define_state', [members, (text: string) => unpickleState(example as never, text)])
      : this.#callRaw('define_board', [members]);
    if (type === 0) return 0;
    const c = this.#c;
    const methods: Record<string, Native> = {
      ...(isState ? this.#stateMethods() : this.#boardMethods()),
      __del__: ([standIn]) => {
        this.#objects.delete(standIn);
        if (!isState) this.#boards.delete(standIn);
        return this.#toPython(null);
      },
    };
    for (const [name, native] of Object.entries(methods))
      this.#using(this.#using(this.#function(native), c.PyInstanceMethod_New), (method) =>
        this.#using(this.#text(name), (key) => c.PyObject_SetAttr(type, key, method)),
      );
    return type;
  }

  #stateMethods(): Record<string, Native> {
    const c = this.#c;
    const stateOf = (standIn: PyObject) => this.#objects.get(standIn) as StrategyState;
    return {
      __eq__: ([self, other]) =>
        c.Py_TYPE(self) === c.Py_TYPE(other)
          ? this.#toPython(isSameState(stateOf(self), stateOf(other)))
          : c.Py_NewRef(this.#constants.notImplemented),
      __hash__: ([self]) => this.#toPython(hashOfState(stateOf(self))),
      _pickle: ([self]) => this.#toPython(pickleState(stateOf(self))),
    };
  }

  /** What a board's method gives may have methods too. It has no state, and is equal only to itself. */
  #boardMethods(): Record<string, Native> {
    const keyOf = (standIn: PyObject): unknown => {
      const state = this.#boards.get(standIn);
      return state === undefined ? null : boardKeyOf(state);
    };
    return {
      __eq__: ([self, other]) => {
        if (!this.#objects.has(other)) return this.#c.Py_NewRef(this.#constants.notImplemented);
        if (this.#boards.has(self)) return this.#toPython(isSameData(keyOf(self), keyOf(other)));
        return this.#toPython(this.#objects.get(self) === this.#objects.get(other));
      },
      __hash__: ([self]) => this.#toPython(hashOfData(keyOf(self))),
      _key: ([self]) => this.#toPython(JSON.stringify(keyOf(self))),
      _state: ([self]) => this.#toPython(this.#boards.get(self)),
    };
  }

  #fromPython(object: PyObject): unknown {
    const c = this.#c;
    const known = this.#objects.get(object);
    if (known !== undefined) return known;
    const constants = this.#constants;
    if (object === constants.none) return null;
    if (object === constants.true || object === constants.false) return object === constants.true;
    const type = c.Py_TYPE(object);
    const flags = c.PyType_GetFlags(type);
    if (flags & IS.text) {
      const bytes = c.PyUnicode_AsUTF8(object);
      if (bytes === 0) throw new PythonFailed();
      return this.#machine.UTF8ToString(bytes);
    }
    if (flags & IS.integer || c.PyType_IsSubtype(type, constants.float)) {
      const number = c.PyFloat_AsDouble(object);
      if (number === -1 && c.PyErr_Occurred() !== 0) throw new PythonFailed();
      return number;
    }
    if (flags & IS.dict)
      return Object.fromEntries(
        this.#using(c.PyDict_Items(object), (items) => this.#fromPython(items)) as [string, unknown][],
      );
    if (!(flags & (IS.list | IS.tuple)))
      throw new TypeError('The game takes only numbers, strings, lists and None as arguments.');
    return Array.from({ length: c.PySequence_Size(object) }, (_, index) =>
      this.#using(c.PySequence_GetItem(object, index), (item) => this.#fromPython(item)),
    );
  }
}
