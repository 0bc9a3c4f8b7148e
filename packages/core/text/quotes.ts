// An error may quote a line of code, with marks on the next line that point at its columns.

/** In a group of Python's exceptions, each line begins with a bar. */
const MARKS = /^[\s|]*[~^]+\s*$/;

/** Cuts a text into parts that join up to it again. A quote is a line with its marks, and the rest is prose. */
export function splitAtQuotes(text: string): { text: string; isQuote: boolean }[] {
  const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const parts: { text: string; isQuote: boolean }[] = [];
  for (let at = 0; at < lines.length; at++) {
    const last = parts.at(-1);
    if (MARKS.test(lines[at + 1] ?? '')) parts.push({ text: lines[at] + lines[++at], isQuote: true });
    else if (last?.isQuote === false) last.text += lines[at];
    else parts.push({ text: lines[at], isQuote: false });
  }
  return parts;
}
