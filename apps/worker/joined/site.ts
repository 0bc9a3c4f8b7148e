// How a joined machine speaks to the server.
import { setTimeout } from 'node:timers/promises';
import { type Input, Refusal, request } from '#api/client.ts';
import type { Answer, RouteName } from '#api/routes.ts';
import type { JoinedConfig } from '#core/service.ts';

export const RETRY_MS = 1000;
/** The largest strategy takes this long at half a megabit a second. */
const LONGEST_TRANSFER_MS = 300_000;

export class Site {
  readonly #origin: string;
  readonly #headers: Record<string, string>;
  #connection = new AbortController();

  constructor({ origin, token }: JoinedConfig) {
    this.#origin = origin;
    this.#headers = { Authorization: `Bearer ${token}` };
  }

  ask<Name extends RouteName>(name: Name, input: Input<Name>, timeoutMs: number): Promise<Answer<Name>> {
    const signals = [AbortSignal.timeout(timeoutMs), input.signal ?? []].flat();
    return request(this.#origin, name, {
      ...input,
      headers: this.#headers,
      signal: AbortSignal.any(signals),
    });
  }

  /** Asks until there is an answer, or a refusal that asking again would not change. */
  async insist<Name extends RouteName>(
    name: Name,
    input: Input<Name>,
    wanted: AbortSignal,
  ): Promise<Answer<Name>> {
    for (;;) {
      try {
        const signal = AbortSignal.any([wanted, this.#connection.signal]);
        return await this.ask(name, { ...input, signal }, LONGEST_TRANSFER_MS);
      } catch (error) {
        if (
          error instanceof Refusal &&
          error.status >= 400 &&
          error.status < 500 &&
          ![408, 429].includes(error.status)
        )
          throw error;
        await setTimeout(RETRY_MS, null, { signal: wanted });
      }
    }
  }

  /** A request that was under way when the network went may hang for minutes. This makes each begin again. */
  reconnect(): void {
    this.#connection.abort();
    this.#connection = new AbortController();
  }
}
