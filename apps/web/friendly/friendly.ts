import type { UseQueryResult } from '@tanstack/react-query';
import type { FriendlySummary, FriendlyView, Side } from '#api/matches.ts';
import { asDuel } from '#core/ranking/comparison.ts';
import { SLOW_POLL_MS, useApi } from '../client/api.ts';
import { t } from '../language/language.ts';
import type { ListedMatch } from '../match/MatchList.tsx';

/** Polls a friendly often until it is over, even on our turn, since a teammate may play from another computer. */
export function useFriendly(key: string | null): UseQueryResult<FriendlyView> {
  return useApi(
    'GET /friendlies/:key',
    { key: key ?? '' },
    {
      enabled: key !== null,
      refetchInterval({ state: { data } }) {
        if (data?.status !== 'waiting' && data?.status !== 'open') return SLOW_POLL_MS;
        if (data.place === null) return 3000;
        return data.place > 1 ? 1000 : 200;
      },
    },
  );
}

function nameOf({ kind, name, version }: Side): string {
  if (kind === 'upload') return `${name} v${version}`;
  if (kind === 'house') return name;
  return kind === 'draft' ? t('{name} (draft)', { name }) : t('{name} (by hand)', { name });
}

export function playersOf({ sides }: FriendlySummary): string[] {
  return sides.map(nameOf);
}

/** How a friendly went for one side. A side that has several seats is judged by their mean place. */
export function outcomeOfSide(
  friendly: FriendlySummary,
  isOwn: (side: Side) => boolean,
): 'won' | 'drawn' | 'lost' {
  const { winner } = asDuel(friendly, friendly.sides.map(isOwn));
  return winner === null ? 'drawn' : winner === 0 ? 'won' : 'lost';
}

export function listFriendly(slug: string, friendly: FriendlySummary): ListedMatch {
  const { key, winner, reason, ranks, scores } = friendly;
  return { players: playersOf(friendly), winner, reason, ranks, scores, link: `/c/${slug}/f/${key}` };
}
