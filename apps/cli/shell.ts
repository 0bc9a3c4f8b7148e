/**
 * A path as one word of a command that a person will paste. A shell still reads `$` and the like between double quotes.
 * Windows' old shell knows no others, so single quotes are kept for the paths that need them.
 */
export function quotePath(given: string, isWindows = process.platform === 'win32'): string {
  const path = given.startsWith('-') ? `./${given}` : given;
  if (isWindows) return /[$`"“”„]/.test(path) ? `'${path.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${path}"`;
  return /[$`"\\!]/.test(path) ? `'${path.replaceAll("'", "'\\''")}'` : `"${path}"`;
}
