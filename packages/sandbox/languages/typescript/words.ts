import { tokenizer, tokTypes } from 'acorn';
import { transform } from 'esbuild';

export async function wordsOf(text: string): Promise<string[]> {
  // Minifying gives one spelling to what can be written in several ways.
  const { code } = await transform(text, {
    loader: 'ts',
    minify: true,
    drop: ['console'],
    legalComments: 'none',
    logLevel: 'silent',
  });
  const tokens = [...tokenizer(code, { ecmaVersion: 'latest', sourceType: 'module' })];
  return tokens.map(({ type, start, end }, index) => {
    // Method names are kept, because most belong to the API or the language, and a copier cannot change them.
    const isMethod = tokens[index - 1]?.type === tokTypes.dot && tokens[index + 1]?.type === tokTypes.parenL;
    return (type === tokTypes.name && !isMethod) || type === tokTypes._const ? '_' : code.slice(start, end);
  });
}
