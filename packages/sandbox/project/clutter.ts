// What a file's path tells of its part in a strategy.

/** Hidden folders hold version control and editors' history. The others hold packages and caches. */
const FOLDER = /^(\.(?!\.?$).*|node_modules|venv|__pycache__|__MACOSX)$/;
/** Hidden files, and the copies that editors and merges leave behind. */
const FILE = /^[.#]|~$|\.(bak|orig|swp|map)$/i;
const DECLARATION = /\.(d\.[cm]?ts|pyi)$/i;
/** A virtual environment may have any name. */
const INSTALLED = /(^|\/)lib(64)?\/(python[\d.]+\/)?site-packages\//i;
const TEST_FOLDER = /^(__tests__|tests?)$/;
const TEST_FILE = /[._-](test|spec)\.([cm]?[jt]sx?|py)$|^test_.*\.py$/i;
/** What `joute init` puts beside a team's own files. */
const KIT_FILE =
  /(^|\/)joute\/((search|strategy|game)\.ts|[^/]*\.(d\.ts|pyi)|(testing|hooks)\.js|(game|language)\.txt|exercises\/workbook\.json)$/;

const DOCUMENT =
  /\.(md|rst|pdf|docx?|od[tsp]|rtf|pptx?|xlsx?|pages|tex|html?|ipynb|png|jpe?g|gif|svg|heic|mp[34]|mov|zip|rar|7z|log)$|(^|\/)(read ?me|lisez.?moi|aut(hor|eur)s?|licen[cs]e|contributors|thumbs\.db|desktop\.ini)\b[^/]*(?<!\.py)$/i;
const SECRET =
  /(^|\/)(\.(env|ssh|aws|gnupg|config|git|netrc|npmrc|pypirc)\b|id_(rsa|ecdsa|ed25519)\b)|\.(env|pem|key|p12|kdbx)$/i;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const isIn = (path: string, folder: RegExp): boolean =>
  path
    .split('/')
    .slice(0, -1)
    .some((each) => folder.test(each));

/** Whether a file in a zip or a folder is no part of the strategy, unless the strategy imports it. */
export const isClutter = (path: string): boolean => isLeftByTool(path) || isTestOrTypes(path);

/** The only clutter that a team wrote. */
export const isOwnClutter = (path: string): boolean => isTestOrTypes(path) && !isLeftByTool(path);

export const isInToolsFolder = (path: string): boolean => isIn(path, FOLDER) || INSTALLED.test(path);

const isLeftByTool = (path: string): boolean =>
  isInToolsFolder(path) || FILE.test(nameOf(path)) || KIT_FILE.test(path);

const isTestOrTypes = (path: string): boolean =>
  isIn(path, TEST_FOLDER) || TEST_FILE.test(nameOf(path)) || DECLARATION.test(path);

/** It is written for people, and so it often names its authors. */
export const isDocument = (path: string): boolean => DOCUMENT.test(path);

export const isSecret = (path: string): boolean => SECRET.test(path);
