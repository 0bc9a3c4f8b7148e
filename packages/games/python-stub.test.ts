import { expect, test } from 'vitest';
import { InputError } from '#core/errors.ts';
import { pythonStub } from './python-stub.ts';

const stubOf = async (source) =>
  (await pythonStub({ 'joute/own.ts': source })).split('Seat = int\n')[1].trim();

test.each([
  ['readonly (Seat | null)[]', 'list[int | None]'],
  ['ReadonlyArray<Array<string>>', 'list[list[str]]'],
  ["\n  | \"a|b\"\n  | 'it\\'s' // why\n  | -1 | true", 'Literal["a|b", "it\'s", -1, True]'],
  ['0.5 | 1', 'Any | Literal[1]'],
  ['[x: number, y: number]', 'list[int]'],
  ['[number, string]', 'list[Any]'],
  ['(() => void) | boolean | undefined', 'Any | bool | None'],
  ['keyof string[]', 'Any'],
  ['Map<string, number>', 'Any'],
])('the type %j is %s', async (type, python) => {
  expect(await stubOf(`export type Own = ${type}`)).toBe(`Own = ${python}`);
});

test.each([
  [
    'cellAt(\n\trowIndex: number,\n\tfrom?: string[],\n): boolean',
    'cell_at(self, row_index: int, from_: Sequence[str] = ..., /) -> bool',
  ],
  ['near: ([x, y]: number[]) => string', 'near(self, value0: Sequence[int], /) -> str'],
  ['sum(first: number, ...others: number[]): number', 'sum(self, first: int, /, *others: int) -> int'],
  ['size()', 'size(self) -> Any'],
])('the method %j is %s', async (member, python) => {
  expect(await stubOf(`export interface Board { ${member} }`)).toBe(`class Board:\n    def ${python}: ...`);
});

test('layout and comments do not change what is declared', async () => {
  const source = `
/*
export interface Gone {
}
*/
type Piece = { 'owner'?: Seat, if: number, 'a-b': number, [key: string]: unknown }
interface Sized { get size(): number; set size(to: number) }
export interface Board extends Sized, Iterable<Piece>
{
\t/**
\t * The "top" piece,
\t * or \`null\`. }
\t */
\ttop(): Piece | null // It may change.
}`;
  expect(await stubOf(source.replaceAll('\n', '\r\n'))).toBe(`class Piece:
    @property
    def owner(self) -> int | None: ...

class Sized:
    @property
    def size(self) -> int: ...

class Board(Sized):
    def top(self) -> Piece | None:
        """The \\"top\\" piece, or \`None\`. }"""`);
});

test('the rest of TypeScript is passed over', async () => {
  const source = `import type { State as AnyState, Seat } from 'joute/strategy';
export type { Seat };
export * from 'joute/walle';
export const SIDES = ['a', 'b'] as const satisfies readonly string[];
export enum Mood { Calm }
export declare function twice<const T extends object>(value: T): asserts value is T;
declare global { interface Math { own: 1 } }
export namespace Inner { export type Hidden = 1 }
export abstract class Base { abstract x: number }
export default 3;
export type Keys<T> = { readonly [K in keyof T as \`a\${K & string}\`]-?: T[K] extends (infer U extends string)[] ? U : never };`;
  expect(await stubOf(source)).toBe('Keys = Any');
});

test('a syntax error is refused with its place', async () => {
  await expect(stubOf('\nexport interface {')).rejects.toSatisfy(
    (error) => error instanceof InputError && /^joute\/own\.ts: .*\(2:\d+\)/.test(error.message),
  );
});
