import { type ReactNode, useState } from 'react';
import { request, useAction, useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { Failure, submitTo } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';

/** Makes a reference of an entry in another contest of the same game, such as last year's winner. */
export function ReferenceFromContest(): ReactNode {
  const { slug, game } = useContest();
  const { contests = [] } = useApi('GET /contests', {}).data ?? {};
  const others = contests.filter((each) => each.game === game && each.slug !== slug).toReversed();
  const [chosen, choose] = useState('');
  if (others.length === 0) return null;
  return (
    <>
      <div className="field">
        <Select
          label={t('Or take an entry from another contest')}
          value={chosen}
          options={[
            ['', t('Choose a contest')],
            ...others.map((each) => [each.slug, `${each.name} (${each.slug})`] as const),
          ]}
          onChange={choose}
        />
      </div>
      {chosen !== '' && <Entries key={chosen} from={chosen} />}
    </>
  );
}

function Entries({ from }: { from: string }): ReactNode {
  const { slug } = useContest();
  const overview = useApi('GET /contests/:slug/overview', { slug: from });
  const totals = useApi('GET /contests/:slug/totals', { slug: from });
  const add = useAction((form: FormData) =>
    request('POST /contests/:slug/references', {
      slug,
      body: { submissionId: Number(form.get('entry')), name: String(form.get('name')) },
    }),
  );
  if (overview.data === undefined || totals.data === undefined)
    return <Failure error={overview.error ?? totals.error} />;
  const { stages, rows } = totals.data;
  // Until a stage has given points, every team is first.
  const ranks = new Map(
    stages.some(({ tournament }) => tournament !== null)
      ? rows.map(({ teamId, rank }) => [teamId, rank])
      : [],
  );
  const entries = overview.data.teams
    .flatMap(({ id, name, entry }) => (entry === null ? [] : { id: entry.id, name, rank: ranks.get(id) }))
    .sort((a, b) => (a.rank ?? rows.length + 1) - (b.rank ?? rows.length + 1));
  if (entries.length === 0) return <p className="hint">{t('That contest has no entry.')}</p>;
  return (
    <>
      <form key={add.data?.latest?.id} className="field" onSubmit={submitTo(add.mutate)}>
        <Select
          name="entry"
          label={t('Entry')}
          options={entries.map(({ id, name, rank }) => [id, rank ? `${rank}. ${name}` : name])}
        />
        <label>
          {t('Name that teams will see')}
          <input name="name" required autoComplete="off" placeholder={t('Last year’s winner')} />
        </label>
        <button type="submit" disabled={add.isPending}>
          {t('Make it a reference')}
        </button>
      </form>
      <Failure error={add.error} />
    </>
  );
}
