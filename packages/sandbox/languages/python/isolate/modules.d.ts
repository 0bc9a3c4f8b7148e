declare module 'pyodide/pyodide.asm.mjs' {
  export default function createModule(settings: object): Promise<unknown>;
}

declare module '*.py' {
  const source: string;
  export default source;
}
