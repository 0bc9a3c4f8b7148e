import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { pathOf } from '#api/client.ts';
import type { FriendlyView } from '#api/matches.ts';
import type { Area, Artist } from '#core/game/game.ts';
import { legalMovesOf } from '#core/game/progress.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { queryClient, request } from '../client/api.ts';
import { useGameCode } from '../contest/game.ts';
import { t, translateText } from '../language/language.ts';
import { Board, marksOf } from '../match/Board.tsx';
import { MoveList } from '../match/MoveList.tsx';
import { Replayed } from '../match/Replayed.tsx';
import { ConfirmButton } from '../parts/Confirm.tsx';
import { useKeys } from '../parts/keys.ts';
import { Badge, Failure, Loaded, submitTo } from '../parts/parts.tsx';
import { MoveButtons } from './MoveButtons.tsx';
import { Targets, useTouches } from './Targets.tsx';
import { Forgotten, Waiting } from './Waiting.tsx';

interface Props {
  friendly: FriendlyView;
  record: MatchRecord;
}

/** A plain game's moves are all public, so the page replays them. Of any other, it has only the seat's view. */
export function HumanMatch({ friendly, record }: Props): ReactNode {
  const code = useGameCode(record.game, record.gameVersion);
  const { view, seat } = friendly;
  const { moves, settings } = record;
  if (view !== undefined) {
    return (
      <Loaded query={code}>{({ artist }) => <HumanTurn {...{ friendly, record, artist, view }} />}</Loaded>
    );
  }
  return (
    <Replayed record={record}>
      {(showing) => {
        const { rules, steps, turns, last, artist } = showing;
        const before = steps.at(-2)?.position;
        const lastAreas =
          before &&
          artist.locate(String(moves.at(-1)), before, settings.rules, turns.at(-1)?.[0].seat ?? seat);
        const whole = { ...last, legalMoves: legalMovesOf(rules, last), lastMove: moves.at(-1) ?? null };
        return (
          <HumanTurn {...{ friendly, record, artist, lastAreas }} view={whole}>
            <MoveList showing={showing} turn={moves.length} />
          </HumanTurn>
        );
      }}
    </Replayed>
  );
}

interface HumanTurnProps extends Props {
  artist: Artist;
  view: NonNullable<FriendlyView['view']>;
  lastAreas?: Area[];
  children?: ReactNode;
}

const FAR_FROM_THE_CAP = 2000;

/** The arrow keys play the moves that have their names. */
const ARROWS = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };

function HumanTurn({
  friendly,
  record: { moves, settings },
  artist,
  view,
  lastAreas = [],
  children,
}: HumanTurnProps): ReactNode {
  const turn = moves.length;
  const { key } = friendly;
  const path = pathOf('GET /friendlies/:key', { key });
  const [typed, setTyped] = useState('');
  const act = useMutation({
    mutationFn: (send: () => Promise<FriendlyView>) => send(),
    async onSuccess(played) {
      await queryClient.cancelQueries({ queryKey: [path] });
      queryClient.setQueryData([path], played);
      setTyped('');
    },
    onError: () => queryClient.invalidateQueries({ queryKey: [path] }),
  });
  const play = (move: string): void =>
    act.mutate(() => request('POST /friendlies/:key/moves', { key, body: { move, turn } }));

  const mayPlay = friendly.isOwn && friendly.status === 'open' && !act.isPending;
  const position = view.position as object;
  const options = (mayPlay ? view.legalMoves : []).map((move) => ({
    move,
    areas: artist.locate(move, position, settings.rules, friendly.seat),
  }));
  const arrows = Object.entries(ARROWS).filter(([move]) => options.some((each) => each.move === move));
  useKeys(Object.fromEntries(arrows.map(([move, name]) => [name, () => play(move)])), {
    repeats: false,
  });
  const touches = useTouches(options, turn, play);
  const marks = [
    ...marksOf(lastAreas, 'last'),
    ...marksOf(options.find(({ move }) => move === typed)?.areas ?? touches.touched, 'chosen'),
  ];
  const listId = useId();

  return (
    <div className="columns viewer">
      <section className="card stage">
        <Board
          picture={artist.picture(position, settings.rules)}
          marks={marks}
          isTurned={(artist.nearSeat ?? friendly.seat) !== friendly.seat}
          description={t('The board after turn {turn}', { turn })}
        >
          <Targets touches={touches} />
        </Board>
        {friendly.isOwn && <MoveButtons artist={artist} options={options} play={play} />}
        <p className="controls row" role="status">
          {friendly.status === 'waiting' ? (
            <Waiting friendly={friendly} />
          ) : (
            <Badge tone="gold">{friendly.isOwn ? t('Your turn') : t('Their turn')}</Badge>
          )}
          <span className="hint" hidden={view.turnsLeft > FAR_FROM_THE_CAP}>
            {t('{count, plural, one {# turn} other {# turns}} left', { count: view.turnsLeft })}
          </span>
          {touches.ready.map((move) => (
            <button key={move} type="button" className="primary" onClick={() => play(move)}>
              {touches.ready.length === 1
                ? t('Play {move}', { move })
                : translateText(artist.nameMove?.(move) ?? move)}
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
          <form className="field" onSubmit={submitTo(() => mayPlay && play(typed.trim()))}>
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
            <ConfirmButton
              label={t('Resign')}
              disabled={!mayPlay}
              title={t('Resign this match?')}
              verb={t('Resign')}
              onConfirm={() => act.mutate(() => request('POST /friendlies/:key/resign', { key }))}
            >
              <p>{t('It ends as a loss, and counts for nothing. You can still watch it.')}</p>
            </ConfirmButton>
          </form>
        )}
        <Failure error={act.error} />
        <Forgotten friendly={friendly} />
        <p className="hint" aria-live="polite">
          {view.lastMove !== null && t('Last move: {move}', { move: view.lastMove })}
        </p>
        {children}
      </section>
    </div>
  );
}
