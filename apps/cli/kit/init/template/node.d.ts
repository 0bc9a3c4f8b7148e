// The parts of Node's test runner that tests need most.

declare module 'node:test' {
  export function test(name: string, body: () => unknown): void;
  export function it(name: string, body: () => unknown): void;
  export function describe(name: string, body: () => void): void;
  export function beforeEach(body: () => unknown): void;
  export default test;
}

declare module 'node:assert/strict' {
  interface Assert {
    (value: unknown, message?: string): void;
    ok(value: unknown, message?: string): void;
    equal(actual: unknown, expected: unknown, message?: string): void;
    notEqual(actual: unknown, expected: unknown, message?: string): void;
    deepEqual(actual: unknown, expected: unknown, message?: string): void;
    match(text: string, pattern: RegExp, message?: string): void;
    throws(body: () => unknown, expected?: RegExp): void;
  }
  const assert: Assert;
  export default assert;
}
