// Python's type stubs are made from a game's api.ts, so that its author writes nothing twice.
// A type that it does not know becomes `Any`.
import { InputError, messageOf } from '#core/errors.ts';
import { snakeCase, withSnakeCase } from '#core/text/text.ts';

type Child =
  'declaration' | 'id' | 'key' | 'expression' | 'argument' | 'literal' | 'typeName' | 'elementType';
type Children = 'extends' | 'members' | 'parameters' | 'params' | 'types' | 'elementTypes';

/** What is read here of the parser's nodes, for which it has no types. Which fields a node has depends on its `type`. */
interface Node extends Record<Child, Node>, Record<Children, Node[]> {
  readonly type: string;
  readonly start: number;
  readonly name?: string;
  readonly value?: unknown;
  readonly kind?: string;
  readonly operator?: string;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly body: { body: Node[] };
  readonly typeAnnotation: Node;
  readonly typeArguments?: Node;
}

/** From the name of a TypeScript type to Python's. */
type Names = ReadonlyMap<string | undefined, string>;

const KEYWORDS =
  /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;
/** Games count in whole numbers, and an `int` is also good wherever a `float` is wanted. */
const BASIC: Readonly<Record<string, string>> = {
  TSNumberKeyword: 'int',
  TSStringKeyword: 'str',
  TSBooleanKeyword: 'bool',
  TSNullKeyword: 'None',
  TSUndefinedKeyword: 'None',
};
const FRACTIONAL = ['timeLeftMs', 'scores'];

/** `files` are a strategy's TypeScript types, by their paths. */
export async function pythonStub(files: Readonly<Record<string, string>>): Promise<string> {
  const classes = new Map<string, { node: Node; members: Node[]; comments: Map<number, string> }>();
  const aliases = new Map<string, Node>();
  for (const [path, source] of Object.entries(files)) {
    if (/\/(search|(globals|imports|wasi)\.d)\.ts$/.test(path)) continue;
    const { statements, comments } = await parse(path, source);
    for (const node of statements.map((each) => each.declaration ?? each)) {
      const isAlias = node.type === 'TSTypeAliasDeclaration';
      if (!isAlias && node.type !== 'TSInterfaceDeclaration') continue;
      const members = isAlias ? node.typeAnnotation.members : node.body.body;
      if (members) classes.set(String(node.id.name), { node, members, comments });
      else aliases.set(String(node.id.name), node.typeAnnotation);
    }
  }
  for (const name of [...classes.keys(), 'Seat']) aliases.delete(name);
  const names = new Map([...classes.keys(), ...aliases.keys()].map((name) => [name, name]));
  names.set('Seat', 'int').set('Player', 'int');
  return [
    'from typing import Any, Literal, Sequence\n\nSeat = int',
    ...[...aliases].map(([name, type]) => `${name} = ${convert(type, names)}`),
    ...[...classes].map(([name, { node, members, comments }]) => {
      const bases = (node.extends ?? [])
        .map(({ expression }) => String(expression.name))
        .filter((base) => classes.has(base));
      const body = members.map((member) => declare(member, comments.get(member.start), names)).join('');
      return `\nclass ${name}${bases.length > 0 ? `(${bases.join(', ')})` : ''}:\n${body || '    ...'}`.trimEnd();
    }),
    '',
  ].join('\n');
}

/** Each doc comment is given by where the code after it starts. */
async function parse(
  path: string,
  source: string,
): Promise<{ statements: Node[]; comments: Map<number, string> }> {
  // They are loaded only now, so that the kit starts without them.
  const [{ Parser }, { tsPlugin }] = await Promise.all([
    import('acorn'),
    import('@sveltejs/acorn-typescript'),
  ]);
  const comments = new Map<number, string>();
  try {
    const { body } = Parser.extend(tsPlugin()).parse(source, {
      ecmaVersion: 'latest',
      sourceType: 'module',
      locations: true,
      onComment(isBlock, text, _start, end) {
        if (isBlock && text.startsWith('*'))
          comments.set(end + source.slice(end).search(/\S/), text.slice(1));
      },
    });
    return { statements: body as unknown as Node[], comments };
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

function declare(member: Node, comment: string | undefined, names: Names): string {
  const name = String(member.key?.name ?? member.key?.value ?? '');
  if (
    !/^\p{ID_Start}\p{ID_Continue}*$/u.test(name) ||
    KEYWORDS.test(name) ||
    member.computed ||
    member.kind === 'set'
  )
    return '';
  const held = member.typeAnnotation?.typeAnnotation;
  const call = member.kind === 'method' ? member : held?.type === 'TSFunctionType' ? held : undefined;
  const result =
    convert((call ?? member).typeAnnotation, names) + (member.optional && !call ? ' | None' : '');
  const words = withSnakeCase(comment ?? '')
    .replace(/\r?\n\s*\*? ?/g, ' ')
    .replace(/`null`/g, '`None`')
    .replace(/Math\.random/g, '`random`')
    .replace(/["\\]/g, '\\$&')
    .trim();
  return `${call ? '' : '    @property\n'}    def ${snakeCase(name)}(${signature(call?.parameters ?? [], names)}) -> ${
    FRACTIONAL.includes(name) ? result.replace('int', 'float') : result
  }:${words ? `\n        """${words}"""` : ' ...'}\n`;
}

/** The game's functions take their arguments by position only. */
function signature(parameters: readonly Node[], names: Names): string {
  const written = parameters.map((parameter, index) => {
    const own = (parameter.argument ?? parameter).name?.replaceAll('$', '_') ?? `value${index}`;
    const name = snakeCase(own) + (KEYWORDS.test(own) ? '_' : '');
    const type = convert(parameter.typeAnnotation, names);
    if (parameter.type === 'RestElement') return `*${name}: ${/^list\[(.*)\]$/.exec(type)?.[1] ?? 'Any'}`;
    return `${name}: ${type.replace(/^list\[/, 'Sequence[')}${parameter.optional ? ' = ...' : ''}`;
  });
  const rest = parameters.at(-1)?.type === 'RestElement' ? written.splice(-1) : [];
  return ['self', ...written, ...(written.length > 0 ? ['/'] : []), ...rest].join(', ');
}

function convert(node: Node | undefined, names: Names): string {
  switch (node?.type) {
    case 'TSTypeAnnotation':
    case 'TSParenthesizedType':
      return convert(node.typeAnnotation, names);
    case 'TSTypeOperator':
      return node.operator === 'readonly' ? convert(node.typeAnnotation, names) : 'Any';
    case 'TSLiteralType':
      return literalOf(node.literal);
    case 'TSUnionType': {
      const options = node.types.map((each) => convert(each, names));
      if (!node.types.every(({ type }, index) => type === 'TSLiteralType' && options[index] !== 'Any'))
        return options.join(' | ');
      return `Literal[${options.map((each) => each.slice('Literal['.length, -1)).join(', ')}]`;
    }
    case 'TSArrayType':
      return `list[${convert(node.elementType, names)}]`;
    case 'TSNamedTupleMember':
      return convert(node.elementType, names);
    case 'TSTupleType': {
      // A tuple reaches Python as a list.
      const items = node.elementTypes.map((each) => convert(each, names));
      return `list[${new Set(items).size === 1 ? items[0] : 'Any'}]`;
    }
    case 'TSTypeReference':
      if (!/^(Readonly)?Array$/.test(String(node.typeName.name)))
        return names.get(node.typeName.name) ?? 'Any';
      return `list[${convert(node.typeArguments?.params[0], names)}]`;
    default:
      return BASIC[String(node?.type)] ?? 'Any';
  }
}

function literalOf({ value, operator, argument }: Node): string {
  const held = operator === '-' ? -Number(argument.value) : value;
  if (typeof held === 'boolean') return `Literal[${held ? 'True' : 'False'}]`;
  return typeof held === 'string' || Number.isInteger(held) ? `Literal[${JSON.stringify(held)}]` : 'Any';
}
