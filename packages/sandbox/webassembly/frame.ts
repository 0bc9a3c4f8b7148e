export const WASM_PLACE = /wasm:\/\/wasm\/\S{0,200}?:wasm-function\[(\d+)\]:0x[0-9a-f]+/;

/** Rust's older way to write a path in a symbol: each part after its length, and then a hash. */
const RUST_SYMBOL = /_ZN(\S+?)17h[0-9a-f]{16}E/;

/** Rewrites a stack's line that has a WASM_PLACE. A function's number is all that a stripped module has. */
export function wasmFrame(frame: string): string {
  return frame.replace(WASM_PLACE, 'wasm-function[$1]').replace(RUST_SYMBOL, (_, parts) => rustPath(parts));
}

function rustPath(symbol: string): string {
  const parts: string[] = [];
  for (let rest = symbol; rest !== ''; ) {
    const [digits] = /^\d+/.exec(rest) ?? [];
    if (digits === undefined) return symbol;
    const end = digits.length + Number(digits);
    parts.push(rest.slice(digits.length, end));
    rest = rest.slice(end);
  }
  return parts.join('::');
}
