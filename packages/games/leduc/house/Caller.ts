// Never raises and never folds, so every hand goes to a showdown unless you fold.
export function decidePlay(): string {
  return 'call';
}
