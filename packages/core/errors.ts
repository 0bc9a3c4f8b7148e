/** A person's input cannot be used. The message is written for that person, and is shown without a stack. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  // A refused connection to a host with several addresses has no message of its own.
  if (error instanceof AggregateError && error.message === '') return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
