/** Also as a browser or a course platform renames it: `IATeam06 (1).TS`, `Smith_4711_IATeam6.ts`. */
const ENTRY_NAME = /IA[ _-]?Team[ _-]?(\d{1,4})(?!\d)/gi;

/** Splits `Sofia Team 2-Ada_IATeam01.ts` into the file's own number, 1, and the text that was put before its name. */
export function readFileName(fileName: string): { number?: number; prefix: string } {
  // The "ia Team 2" in "Sofia Team 2" is the end of a word. In "monIATeam02", the name begins anew.
  const found = [...fileName.matchAll(ENTRY_NAME)].findLast(
    ({ index, 0: text }) => !/\p{L}/u.test(fileName[index - 1] ?? '') || /^iateam/i.test(text),
  );
  return found === undefined
    ? { prefix: fileName.replace(/\.\w+$/, '') }
    : { number: Number(found[1]), prefix: fileName.slice(0, found.index) };
}
