import type { ReplayLink } from './reports.ts';

/** The path of the site's page that opens that match at that turn. */
export function addressOf(slug: string, { from, turn }: ReplayLink): string {
  const page = 'match' in from ? `m/${from.match}` : `f/${from.friendly}`;
  return `/c/${slug}/${page}${turn === null ? '' : `?turn=${turn}`}`;
}
