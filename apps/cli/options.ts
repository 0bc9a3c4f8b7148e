import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option } from 'commander';
import { MOST_JOBS } from '#core/service.ts';
import { t } from './language.ts';

export function wholeNumber({ min, max }: { min: number; max: number }): (text: string) => number {
  return (text) => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(t('It must be a whole number from {min} to {max}.', { min, max }));
  };
}

/** Node's count of cores takes a container's CPU limit into account. */
export function jobsOption(min = 1): Option {
  return new Option('--jobs <n>', t('matches played at once'))
    .argParser(wholeNumber({ min, max: MOST_JOBS }))
    .default(Math.min(availableParallelism(), MOST_JOBS), t("this machine's cores"));
}

export function webAddress(text: string): string {
  const url = URL.parse(text);
  if (url !== null && ['http:', 'https:'].includes(url.protocol) && url.pathname === '/') return url.origin;
  throw new InvalidArgumentError(t('It must be an address with no path, such as http://192.168.1.20:3000.'));
}

export function examples(...lines: string[]): string {
  return `\n${t('Examples:')}\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

/** For a flag that may be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
