import { InputError } from '#core/errors.ts';

/** Collects every problem found in an archive, so that the first does not hide the others. */
export class Problems {
  readonly all: string[] = [];

  note(where: string, what: string): void {
    this.all.push(`${where}: ${what}`);
  }

  /** Runs `check`, and notes an InputError as a problem. Any other error is a bug, and is thrown on. */
  async during(where: string, check: () => void | Promise<void>): Promise<void> {
    try {
      await check();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.note(where, error.message);
    }
  }
}
