// The modules that are not compiled into a strategy: its binary files, and `joute/wasi`. The judge hands them out by name.

/** A global function. It takes a binary file's path in the project, or WASI_MODULE, and gives the same value all match. */
export const PROVIDE = '__jouteProvide';

export const WASI_MODULE = 'joute/wasi';

/** A file that has an extension, and is neither code nor JSON, is imported as its bytes. */
export function isBinaryName(path: string): boolean {
  return /[^/]\.[^./]+$/.test(path) && !/\.([cm]?[jt]sx?|json)$/i.test(path);
}

/** The ES module that a linker puts in the place of a binary file or of WASI_MODULE. */
export function providedSource(name: string): string {
  const value = `${PROVIDE}(${JSON.stringify(name)})`;
  return name === WASI_MODULE ? `export const { instantiate } = ${value};` : `export default ${value};`;
}
