import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Branch } from '#api/matches.ts';
import type { Seat } from '#core/game/game.ts';
import { everySeat, type MatchSettings } from '#core/match/settings.ts';
import { request, useAction } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { useGame } from '../contest/game.ts';
import { useVersions } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { useOpenAfterAnswer } from '../parts/address.ts';
import { type Option, Select } from '../parts/Select.tsx';

interface Props {
  /** The match's own, which differ from the contest's in some stages. */
  settings: Pick<MatchSettings, 'seats'>;
  withUploads: boolean;
  /** A house strategy among these names is chosen at first. */
  preferred?: readonly string[];
  /** Without it, the seat's field keeps its own choice. */
  chosen?: { seat: Seat; change(seat: Seat): void };
}

/** The fields `seat` and `opponent`, which is the name of a house strategy or a reference, or `#` and an upload's id. */
export function OpponentAndSeat({ settings, withUploads, preferred = [], chosen }: Props): ReactNode {
  const game = useGame().data;
  const { references } = useContest();
  const uploads = useVersions().data?.filter(({ status }) => withUploads && status === 'accepted') ?? [];
  if (settings.seats === 1) return null;
  return (
    <>
      <Select
        label={t('Opponent')}
        name="opponent"
        required
        key={game?.id}
        defaultValue={game?.house.find((name) => preferred.includes(name)) ?? game?.checkOpponent}
        options={[
          ...[...(game?.house ?? []), ...references].map((name): Option => [name, name]),
          ...uploads.map(({ id, version }): Option => [`#${id}`, t('Your version {version}', { version })]),
        ]}
      />
      <Select
        label={t('Your seat')}
        name="seat"
        value={chosen?.seat}
        options={everySeat(settings).map((seat) => [seat, t('Player {seat}', { seat })])}
        onChange={(seat) => chosen?.change(Number(seat))}
      />
    </>
  );
}

/** Starts a match by hand from a form with those fields, and opens it. `branch` says where it starts. */
export function useHumanMatch(
  branch?: Pick<Branch, 'from' | 'turn'>,
): UseMutationResult<void, Error, FormData> {
  const { slug, references } = useContest();
  const navigate = useOpenAfterAnswer();
  return useAction(async (form: FormData) => {
    const chosen = String(form.get('opponent') ?? '');
    const opponent =
      chosen.startsWith('#') && !references.includes(chosen) ? Number(chosen.slice(1)) : chosen;
    const body = { opponent, seat: Number(form.get('seat')), ...branch };
    const { key } = await request('POST /contests/:slug/human-matches', { slug, body });
    // The form stays on screen until the match's page has loaded, and must start no other meanwhile.
    await navigate(`/c/${slug}/f/${key}`);
  });
}
