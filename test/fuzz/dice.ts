// Seeded choices, and the ways in which a valid text is spoilt.
import { seededRandom } from '#core/random.ts';

const ODD = [
  ...' \t\n\r\0"\'`\\/.,;:()[]{}#@*-+_09aZ',
  'é',
  'e\u0301',
  'İ',
  '\u2028',
  '\uFEFF',
  '\uD800',
  '🙂',
  '\uFDFA',
];
const WORDS = [
  '__proto__',
  'constructor',
  'undefined',
  'NaN',
  '-1',
  '1e9',
  '9'.repeat(20),
  '9'.repeat(400),
  '..',
];

export class Dice {
  #random;

  constructor(seed) {
    this.#random = seededRandom(seed, 0);
  }

  below = (count) => Math.floor(this.#random() * count);
  oneIn = (count) => this.below(count) === 0;
  pick = (items) => items[this.below(items.length)];
  some = (most, make) => Array.from({ length: 1 + this.below(most) }, (_, index) => make(index));

  /** Makes a few small mistakes. Now and then it also repeats a piece up to `longest`, which shows work that grows too fast. */
  spoil(text, longest) {
    // Sometimes one number takes an odd value, with all around it left valid.
    let skipped = this.oneIn(3) ? this.below(text.match(/\d+/g)?.length ?? 0) : -1;
    let spoilt = text.replace(/\d+/g, (digits) => (skipped-- === 0 ? this.pick(WORDS) : digits));
    for (let count = this.below(4); count > 0; count--) {
      const at = this.below(spoilt.length + 1);
      const from = this.below(spoilt.length + 1);
      const put = this.pick([
        '',
        this.pick(ODD),
        this.pick(WORDS),
        spoilt.slice(from, from + this.below(12)),
      ]);
      spoilt = spoilt.slice(0, at) + put + spoilt.slice(at + this.below(3));
    }
    return this.oneIn(6) ? this.stretch(spoilt, longest) : spoilt;
  }

  stretch(text, longest) {
    const at = this.below(text.length + 1);
    const own = text.slice(at, at + this.pick([1, 1, 2, 1 + this.below(40)]));
    const piece = own === '' || this.oneIn(4) ? this.pick(ODD) : own;
    const times = Math.max(0, Math.floor((longest - Buffer.byteLength(text)) / Buffer.byteLength(piece)));
    // Pieces that all differ get past whatever drops repeats.
    const run = this.oneIn(4)
      ? Array.from({ length: times }, (_, index) => piece.replace(/\w/, `$&${index}`))
          .join('')
          .slice(0, times * piece.length)
      : piece.repeat(times);
    return text.slice(0, at) + run + text.slice(at);
  }
}
