/** A comment, a string of each of the four kinds, a word, or any other sign. A string that never closes runs to its end. */
const TOKEN =
  /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\p{L}\p{N}_]+|\S/gu;

export function tokensOf(text: string): Iterable<RegExpExecArray> {
  return text.matchAll(TOKEN);
}
