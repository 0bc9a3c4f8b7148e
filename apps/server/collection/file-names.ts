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

/** The start of a file's name, up to the student's own part. A hidden file stays one. */
const SIGNED_START = /^(?!\.).*?(?:_assignsubmission_file_|_\d{4}(?:-\d\d){5}_)/;

/** An assignment called "Test", or a group called "#1", must not make its files look like tests or backup copies. */
export function withoutSignature(path: string): string {
  const start = path.lastIndexOf('/') + 1;
  return path.slice(0, start) + path.slice(start).replace(SIGNED_START, '');
}
