import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type ReactNode, useId, useMemo, useState } from 'react';
import { pathOf } from '#api/client.ts';
import type { FriendlyView } from '#api/matches.ts';
import { legalMovesOf } from '#core/game/progress.ts';
import { opponentOf } from '#core/match/record.ts';
import { queryClient, request } from '../api.ts';
import { t, told } from '../language/language.ts';
import { Board, marksOf } from '../match/Board.tsx';
import { MoveList } from '../match/MoveList.tsx';
import type { Showing } from '../match/Replayed.tsx';
import { Confirm } from '../shell/Confirm.tsx';
import { Badge, Failure, lastError } from '../shell/parts.tsx';
import { Targets, useTouches } from './Targets.tsx';
import { Forgotten, Waiting } from './Waiting.tsx';

export function HumanMatch({ friendly, showing }: { friendly: FriendlyView; showing: Showing }): ReactNode {
  const { record, rules, steps, artist } = showing;
  const { moves, settings } = record;
  const turn = moves.length;
  const { key } = friendly;
  const path = pathOf('GET /friendlies/:key', { key });
  const [typed, setTyped] = useState('');
  const showAnswer = {
    async onSuccess(played: FriendlyView) {
      await queryClient.cancelQueries({ queryKey: [path] });
      queryClient.setQueryData([path], played);
      setTyped('');
    },
    onError: () => queryClient.invalidateQueries({ queryKey: [path] }),
  };
  const play = useMutation({
    mutationFn: (move: string) => request('POST /friendlies/:key/moves', { key, body: { move, turn } }),
    ...showAnswer,
  });
  const resign = useMutation({
    mutationFn: () => request('POST /friendlies/:key/resign', { key }),
    ...showAnswer,
  });
  const [isResigning, setResigning] = useState(false);

  const mayPlay = friendly.isOwn && friendly.status === 'open' && !play.isPending;
  const { position } = steps[turn];
  const options = useMemo(
    () =>
      (mayPlay ? legalMovesOf(rules, steps[turn]) : []).map((move) => ({
        move,
        areas: artist.locate(move, position, settings.rules),
      })),
    [mayPlay, rules, steps, turn, artist, position, settings],
  );
  const touches = useTouches(options, turn, play.mutate);
  const marks = [
    ...(turn === 0
      ? []
      : marksOf(artist.locate(moves[turn - 1], steps[turn - 1].position, settings.rules), 'last')),
    ...marksOf(options.find(({ move }) => move === typed)?.areas ?? touches.touched, 'chosen'),
  ];
  const listId = useId();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (mayPlay) play.mutate(typed.trim());
  };

  return (
    <div className="viewer">
      <section className="card stage">
        <Board
          picture={artist.picture(position, settings.rules)}
          marks={marks}
          isTurned={artist.nearSeat === opponentOf(friendly.seat)}
          description={t('The board after turn {turn}', { turn })}
        >
          <Targets touches={touches} />
        </Board>
        <p className="controls" role="status">
          {friendly.status === 'waiting' ? (
            <Waiting friendly={friendly} />
          ) : (
            <Badge tone="gold">{friendly.isOwn ? t('Your turn') : t('Their turn')}</Badge>
          )}
          <span className="hint">
            {t('{count, plural, one {# turn} other {# turns}} left', { count: steps[turn].turnsLeft })}
          </span>
          {touches.ready.map((move) => (
            <button key={move} type="button" className="primary" onClick={() => play.mutate(move)}>
              {touches.ready.length === 1
                ? t('Play {move}', { move })
                : told(artist.nameMove?.(move) ?? move)}
            </button>
          ))}
          {touches.touched.length > 0 && (
            <button type="button" onClick={touches.cancel}>
              {t('Go back')}
            </button>
          )}
        </p>
      </section>
      <section className="card notes">
        {friendly.isOwn && (
          <form className="field" onSubmit={submit}>
            <label>
              {t('Touch the board, or type a move')}
              <input
                list={listId}
                required
                autoComplete="off"
                autoCapitalize="none"
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
            </label>
            <datalist id={listId}>
              {options.map(({ move }) => (
                <option key={move} value={move} />
              ))}
            </datalist>
            <button type="submit" className="primary" disabled={!mayPlay}>
              {t('Play the move')}
            </button>
            <button type="button" disabled={!mayPlay} onClick={() => setResigning(true)}>
              {t('Resign')}
            </button>
          </form>
        )}
        {isResigning && (
          <Confirm
            title={t('Resign this match?')}
            verb={t('Resign')}
            onConfirm={() => resign.mutate()}
            onClose={() => setResigning(false)}
          >
            <p>{t('It ends as a loss, and counts for nothing. You can still watch it.')}</p>
          </Confirm>
        )}
        <Failure error={lastError(play, resign)} />
        <Forgotten friendly={friendly} />
        <p className="hint" aria-live="polite">
          {turn > 0 && t('Last move: {move}', { move: moves[turn - 1] })}
        </p>
        <MoveList record={record} turn={turn} />
      </section>
    </div>
  );
}
