// Python's type stubs are made from a game's api.ts, so that its author writes nothing twice.
// This reads declarations of one line each. A type that it does not know becomes `Any`.
import { snakeCase, withSnakeCase } from '#core/text/text.ts';

const INTERFACE = /^export interface (\w+)[^{]*\{$(.*?)^\}/gms;
const ALIAS = /^export type (\w+) = (.+);$/gm;
const MEMBER =
  /(?:^ {2}\/\*\*((?:[^*]|\*(?!\/))*)\*\/\n)?^ {2}(?:readonly )?(\w+)(?:\((.*)\))?(\??): (.+);$/gm;
const KEYWORDS =
  /^(and|as|assert|class|def|del|from|global|import|in|is|lambda|not|or|pass|raise|with|yield)$/;
/** Games count in whole numbers, and an `int` is also good wherever a `float` is wanted. */
const BASIC = { number: 'int', Seat: 'int', Player: 'int', string: 'str', boolean: 'bool', null: 'None' };
const FRACTIONAL = ['timeLeftMs', 'scores'];

/** `files` are a strategy's TypeScript types, by their paths. */
export function pythonStub(files: Readonly<Record<string, string>>): string {
  const source = Object.entries(files)
    .filter(([path]) => !/\/(search|globals\.d)\.ts$/.test(path))
    .map(([, text]) => text.replaceAll('\r\n', '\n'))
    .join('\n');
  const classes = new Map(Array.from(source.matchAll(INTERFACE), ([, name, body]) => [name, body]));
  const aliases = new Map(Array.from(source.matchAll(ALIAS), ([, name, type]) => [name, type]));
  for (const name of [...classes.keys(), 'Seat']) aliases.delete(name);
  const known = new Map([
    ...[...classes.keys(), ...aliases.keys()].map((name) => [name, name] as const),
    ...Object.entries(BASIC),
  ]);
  return [
    'from typing import Any, Literal, Sequence\n\nSeat = int',
    ...[...aliases].map(([name, type]) => `${name} = ${convert(type, known)}`),
    ...[...classes].map(([name, body]) => {
      const members = Array.from(body.matchAll(MEMBER), (member) => declare(member, known));
      return `\nclass ${name}:\n${members.join('') || '    ...\n'}`.trimEnd();
    }),
    '',
  ].join('\n');
}

function declare(
  [, comment, name, list, optional, type]: RegExpExecArray,
  known: Map<string, string>,
): string {
  const parameters = split(list ?? '', ',').map((parameter, index) => {
    const [, own = `value${index}`, mayLack, ownType = ''] = /^(\w+)(\??): (.+)$/.exec(parameter) ?? [];
    const accepted = convert(ownType, known).replace(/^list\[/, 'Sequence[');
    return `${snakeCase(own)}${KEYWORDS.test(own) ? '_' : ''}: ${accepted}${mayLack ? ' = ...' : ''}`;
  });
  if (KEYWORDS.test(name)) return '';
  const result = convert(optional ? `${type} | null` : type, known);
  const words = withSnakeCase(comment ?? '')
    .replace(/\n *\*? ?/g, ' ')
    .replace(/`null`/g, '`None`')
    .replace(/Math\.random/g, '`random`')
    .replace(/["\\]/g, '\\$&')
    .trim();
  // The game's functions take their arguments by position only.
  const signature = ['self', ...parameters, ...(parameters.length > 0 ? ['/'] : [])].join(', ');
  return `${list === undefined ? '    @property\n' : ''}    def ${snakeCase(name)}(${signature}) -> ${
    FRACTIONAL.includes(name) ? result.replace('int', 'float') : result
  }:${words ? `\n        """${words}"""` : ' ...'}\n`;
}

function convert(text: string, known: Map<string, string>): string {
  const type = text.replace(/^readonly /, '');
  const options = split(type, '|');
  if (options.length > 0 && options.every((each) => /^('[^'\\]*'|-?\d+)$/.test(each)))
    return `Literal[${options.join(', ')}]`;
  if (options.length > 1) return options.map((each) => convert(each, known)).join(' | ');
  if (type.endsWith('[]')) return `list[${convert(type.slice(0, -2), known)}]`;
  if (/^\(.*\)$/.test(type)) return convert(type.slice(1, -1), known);
  if (/^\[.*\]$/.test(type)) {
    // A tuple reaches Python as a list.
    const items = split(type.slice(1, -1), ',').map((item) => convert(item.replace(/^\w+: /, ''), known));
    return `list[${new Set(items).size === 1 ? items[0] : 'Any'}]`;
  }
  return known.get(type.replace(/<.*>$/, '')) ?? 'Any';
}

/** Splits at each separator that is outside all brackets and quotes. */
function split(text: string, separator: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/'[^']*'|=>|./g)) {
    depth += Number('([{<'.includes(token)) - Number(')]}>'.includes(token));
    if (token === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}
