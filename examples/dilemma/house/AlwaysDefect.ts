export function decidePlay(): string {
  return 'defect';
}
