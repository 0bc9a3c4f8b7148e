import { InputError } from '#core/errors.ts';

/** What disagrees. One finding does not hide the next. */
export class Problems {
  readonly all: string[] = [];

  note(where: string, what: string): void {
    this.all.push(`${where}: ${what}`);
  }

  /** Notes what `check` refuses. Any other error is our own, and no finding. */
  async during(where: string, check: () => void | Promise<void>): Promise<void> {
    try {
      await check();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.note(where, error.message);
    }
  }
}
