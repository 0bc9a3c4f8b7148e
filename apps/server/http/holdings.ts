import type { Response } from 'express';

/** Something of which the server has only so much, and that open responses hold: streams, or memory. */
export class Holdings {
  /** Oldest first. */
  readonly #held = new Map<Response, { holder: string; amount: number }>();
  readonly #sums = new Map<string, number>();
  #total = 0;

  get total(): number {
    return this.#total;
  }

  get responses(): Iterable<Response> {
    return this.#held.keys();
  }

  has(response: Response): boolean {
    return this.#held.has(response);
  }

  of(holder: string): number {
    return this.#sums.get(holder) ?? 0;
  }

  /** It is held until the response closes, or is released. */
  hold(holder: string, response: Response, amount = 1): void {
    if (response.closed || amount === 0) return;
    this.#held.set(response, { holder, amount });
    this.#add(holder, amount);
    response.once('close', () => this.release(response));
  }

  holdOneMore(response: Response): void {
    const held = this.#held.get(response);
    if (held === undefined) return;
    held.amount++;
    this.#add(held.holder, 1);
  }

  release(response: Response): void {
    const held = this.#held.get(response);
    if (held === undefined) return;
    this.#held.delete(response);
    this.#add(held.holder, -held.amount);
  }

  /** The holder that has the most. There must be one. */
  largest(): string {
    return [...this.#sums].reduce((most, each) => (each[1] > most[1] ? each : most))[0];
  }

  /** Cuts the oldest response of whoever has the most, so that nobody can keep the others out. */
  takeBack(): void {
    const largest = this.largest();
    for (const [response, { holder }] of this.#held) {
      if (holder !== largest) continue;
      this.release(response);
      return void response.destroy();
    }
  }

  #add(holder: string, amount: number): void {
    this.#total += amount;
    this.#sums.set(holder, this.of(holder) + amount);
    if (this.of(holder) === 0) this.#sums.delete(holder);
  }
}
