import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { pathOf } from '#api/client.ts';
import type { ReferenceView } from '#api/references.ts';
import { changeContest, request, useAction, useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { isSimple } from '../../contest/stages.ts';
import { t } from '../../language/language.ts';
import { useEdits, type Values } from '../../parts/edits.ts';
import { Fold } from '../../parts/Fold.tsx';
import { Input } from '../../parts/Input.tsx';
import { Failure, Loaded, lastError, submitTo } from '../../parts/parts.tsx';
import { Table } from '../../parts/Table.tsx';
import { LatestUpload } from '../teams/TeamTable.tsx';
import { ReferenceFromContest } from './ReferenceFromContest.tsx';
import { Save } from './Save.tsx';

export function References(): ReactNode {
  // A new copy's references are still being checked, so the contest does not list them yet.
  const areOnTheirWay = useLocation().state?.hasReferences === true;
  return (
    <Fold
      title={t('Add your own strategies, and grade against them')}
      opensAtOnce={useContest().references.length > 0 || areOnTheirWay}
    >
      <p className="hint">
        {t(
          'Teams can practise against these references, but never see their source. They play in tournaments, and take no rank or points. To replace a file, upload it under the same name.',
        )}
      </p>
      <ReferenceList />
    </Fold>
  );
}

function ReferenceList(): ReactNode {
  const { slug } = useContest();
  const query = useApi(
    'GET /contests/:slug/references',
    { slug },
    {
      refetchInterval: ({ state }) =>
        state.data?.references.some(({ latest }) => latest?.status === 'checking') ? 500 : 5000,
    },
  );
  const add = useAction((body: FormData) => request('POST /contests/:slug/references', { slug, body }));
  const remove = useAction((id: number) => request('DELETE /references/:id', { id }));
  return (
    <Loaded query={query}>
      {({ references }) => (
        <>
          {references.length > 0 && (
            <Table
              label={t('References')}
              rows={references}
              columns={{
                [t('Reference')]: ({ name }) => <bdi>{name}</bdi>,
                [t('Entry')]: ({ entry }) =>
                  entry && (
                    <a href={pathOf('GET /submissions/:id/source', { id: entry.id })}>{entry.fileName}</a>
                  ),
                [t('Latest upload')]: ({ latest }) => latest && <LatestUpload upload={latest} />,
                [t('Action')]: ({ id }) => (
                  <button
                    type="button"
                    className="small"
                    disabled={remove.isPending}
                    onClick={() => remove.mutate(id)}
                  >
                    {t('Remove')}
                  </button>
                ),
              }}
            />
          )}
          <form key={add.data?.latest?.id} className="field" onSubmit={submitTo(add.mutate)}>
            <label>
              {t('Its name')}
              <input
                name="name"
                required
                readOnly={add.isPending}
                autoComplete="off"
                placeholder={t('Easy')}
              />
            </label>
            <label>
              {t('Its file')}
              <input name="file" type="file" required disabled={add.isPending} />
            </label>
            <button type="submit" disabled={add.isPending}>
              {t('Add the reference')}
            </button>
          </form>
          <Failure error={lastError(add, remove)} />
          <ReferenceFromContest />
          {references.length > 0 && <Points references={references} />}
        </>
      )}
    </Loaded>
  );
}

function Points({ references }: { references: ReferenceView[] }): ReactNode {
  const { slug, settings, stages } = useContest();
  const saved = new Map(settings.pointsByReference?.map(({ name, points }) => [name, String(points)]));
  const edits = useEdits(Object.fromEntries(references.map(({ id, name }) => [id, saved.get(name) ?? ''])));
  const save = useAction((values: Values) => {
    const points = references
      .filter(({ id }) => values[id] !== '')
      .map(({ id, name }) => ({ name, points: Number(values[id]) }));
    return changeContest(slug, { settings: { pointsByReference: points.length > 0 ? points : null } });
  });
  return (
    <form
      onSubmit={submitTo(() => save.mutate(edits.values, { onSuccess: (_, sent) => edits.forget(sent) }))}
    >
      <p className="hint">
        {t(
          'If you give points here, they replace the points by rank. A team earns those of the best reference that it beats, or 0. To beat one is to win more of their pairing than it does, or to score more where the game is ranked by score.',
        )}{' '}
        {!isSimple(stages) &&
          `${t('They count only in a stage where every team plays every reference, and which has no points by rank of its own.')} `}
        {t('Set them before the final starts, since it keeps the points that it started with.')}
      </p>
      <div className="settings">
        {references.map(({ id, name }) => (
          <Input
            key={id}
            edits={edits}
            name={String(id)}
            label={t('Points for beating {name}', { name })}
            type="number"
            min={0}
            step="any"
          />
        ))}
      </div>
      <Save action={save} changed={edits.changed} verb={t('Save the points')} />
    </form>
  );
}
