// What the oldest supported browsers lack, according to MDN's compatibility data.
import { createRequire } from 'node:module';
import manifest from 'joute/package.json' with { type: 'json' };

export const compatibility = createRequire(import.meta.url)('@mdn/browser-compat-data');

const OLDEST = manifest.config.oldestBrowsers.map((target) => {
  const [, name, version] = /(\D+)(\d+)/.exec(target);
  return { name: name === 'ios' ? 'safari_ios' : name, version: Number(version) };
});

/** Whether one of them lacks this feature of the data. `prefixes` are those that it is also written with. */
export function isLacking({ __compat: { support } }, prefixes = []) {
  return OLDEST.some(
    ({ name, version }) =>
      ![support[name]]
        .flat()
        .some(
          ({ version_added, version_removed, flags, prefix }) =>
            Number(String(version_added || Infinity).replace('≤', '')) <= version &&
            !(Number(version_removed) <= version) &&
            !flags &&
            (!prefix || prefixes.includes(prefix)),
        ),
  );
}

const { builtins } = compatibility.javascript;
const { URL, URLSearchParams, AbortSignal, Response } = compatibility.api;
const newerMembers = Object.entries({ ...builtins, URL, URLSearchParams, AbortSignal, Response }).flatMap(
  ([owner, members]) =>
    Object.keys(members)
      .filter((member) => members[member].__compat && isLacking(members[member]))
      .map((member) => [owner, member]),
);
const newerGlobals = Object.keys(builtins).filter(
  (name) => builtins[name].__compat && isLacking(builtins[name]),
);

function forget(members, globals) {
  const TypedArray = Object.getPrototypeOf(Int8Array);
  for (const [name, member] of members) {
    const owner = name === 'TypedArray' ? TypedArray : globalThis[name];
    // The data marks a static member only in the web's own classes.
    if (name in globalThis && !/^(URL|Response|AbortSignal)/.test(name))
      Reflect.deleteProperty(owner, member);
    if (member.endsWith('_static')) Reflect.deleteProperty(owner, member.replace('_static', ''));
    else if (owner?.prototype) Reflect.deleteProperty(owner.prototype, member);
  }
  for (const name of globals) delete globalThis[name];
  delete globalThis.ShadowRoot?.prototype.adoptedStyleSheets;

  const refuseLookbehind = (Original, [pattern, flags]) => {
    if (/\(\?<[=!]/.test(pattern)) throw new SyntaxError(`Safari 16.0 has no lookbehind: ${pattern}`);
    return new Original(pattern, flags);
  };
  globalThis.RegExp = new Proxy(RegExp, {
    construct: refuseLookbehind,
    apply: (Original, _this, words) => refuseLookbehind(Original, words),
  });
}

/** A script that takes from a page or a worker all that one of the oldest browsers lacks. */
export const FORGET_NEWER = `(${forget})(${JSON.stringify(newerMembers)}, ${JSON.stringify(newerGlobals)});`;
