// What a file's path tells of its part in a strategy.

/** Hidden folders hold version control and editors' history. The others hold packages and caches. */
const FOLDER = /^(\.(?!\.?$).*|node_modules|venv|__pycache__|__MACOSX)$/;
/** Hidden files, type declarations, and the copies that editors and merges leave behind. */
const FILE = /^[.#]|\.(d\.[cm]?ts|pyi)$|~$|\.(bak|orig|swp|map)$/i;
/** A virtual environment may have any name. */
const INSTALLED = /(^|\/)lib(64)?\/(python[\d.]+\/)?site-packages\//i;
const TEST_FOLDER = /^(__tests__|tests?)$/;
const TEST_FILE = /[._-](test|spec)\.([cm]?[jt]sx?|py)$|^test_.*\.py$/i;
/** What `joute init` puts beside a team's own files. */
const KIT_FILE =
  /(^|\/)joute\/((search|strategy|game)\.ts|(testing|hooks)\.js|(game|language)\.txt|exercises\/workbook\.json)$/;

const DOCUMENT =
  /\.(md|rst|pdf|docx?|od[tsp]|rtf|pptx?|xlsx?|pages|tex|html?|ipynb|png|jpe?g|gif|svg|heic|mp[34]|mov|zip|rar|7z|log)$|(^|\/)(read ?me|lisez.?moi|aut(hor|eur)s?|licen[cs]e|contributors|thumbs\.db|desktop\.ini)\b[^/]*(?<!\.py)$/i;
const SECRET =
  /(^|\/)(\.(env|ssh|aws|gnupg|config|git|netrc|npmrc|pypirc)\b|id_(rsa|ecdsa|ed25519)\b)|\.(env|pem|key|p12|kdbx)$/i;

function matches(path: string, folder: RegExp, file: RegExp): boolean {
  const folders = path.split('/');
  return file.test(String(folders.pop())) || folders.some((each) => folder.test(each));
}

/** Whether a file in a zip or a folder is no part of the strategy, unless the strategy imports it. */
export function isClutter(path: string): boolean {
  return (
    matches(path, FOLDER, FILE) ||
    matches(path, TEST_FOLDER, TEST_FILE) ||
    KIT_FILE.test(path) ||
    INSTALLED.test(path)
  );
}

/** Tests are the only clutter that a team wrote. */
export function isTest(path: string): boolean {
  return matches(path, TEST_FOLDER, TEST_FILE) && !matches(path, FOLDER, FILE) && !INSTALLED.test(path);
}

/** It is written for people, and so it often names its authors. */
export const isDocument = (path: string): boolean => DOCUMENT.test(path);

export const isSecret = (path: string): boolean => SECRET.test(path);
