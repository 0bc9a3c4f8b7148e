/** Hidden folders hold version control and editors' history. The others hold packages, tests and caches. */
const FOLDER = /^(\.(?!\.?$).*|node_modules|venv|__pycache__|__MACOSX|__tests__|tests?)$/;
/** Hidden files, tests, type declarations, and the copies that editors and merges leave behind. */
const FILE =
  /^[.#]|[._-](test|spec)\.([cm]?[jt]sx?|py)$|^test_.*\.py$|\.(d\.[cm]?ts|pyi)$|~$|\.(bak|orig|swp|map)$/i;
/** What `joute init` puts beside a team's own files. */
const KIT_FILE = /(^|\/)joute\/((search|strategy|game)\.ts|(testing|hooks)\.js)$/;

/** Whether a file in a zip or a folder is no part of the strategy, unless the strategy imports it. */
export function isClutter(path: string): boolean {
  const folders = path.split('/');
  return (
    FILE.test(String(folders.pop())) || folders.some((folder) => FOLDER.test(folder)) || KIT_FILE.test(path)
  );
}
