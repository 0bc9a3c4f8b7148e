// A stage with a deadline of its own keeps the version that a team had then.

import type { ReactNode } from 'react';
import type { StageView } from '#api/stages.ts';
import type { StageEntry } from '#api/submissions.ts';
import { useContest } from '../contest/contest.ts';
import { namesOf } from '../contest/stages.ts';
import { latestOf, type Version } from '../contest/versions.ts';
import { t } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';

export function EntryBadge({ upload: { isEntry, missed } }: { upload: Version }): ReactNode {
  const { stages } = useContest();
  if (!isEntry || missed.length === stages.length) return null;
  return <Badge tone="gold">{missed.length === 0 ? t('Your entry') : t('Entry for the other stages')}</Badge>;
}

export function StageEntries({ upload, versions }: { upload: Version; versions: Version[] }): ReactNode {
  const { stages } = useContest();
  const stagesOf = (closed: readonly StageEntry[]): StageView[] =>
    stages.filter(({ key }) => closed.some(({ stage }) => stage === key));
  // A stage that takes its teams from another may not take this one.
  const sure = stagesOf(upload.countsIn).filter(({ from }) => from === null);
  const unsure = stagesOf(upload.countsIn).filter(({ from }) => from !== null);
  // Only the version that the team would take to be playing needs the warning.
  const isCurrent = upload.isEntry || latestOf(versions) === upload;
  const toCome = isCurrent ? upload.missed.filter(({ isOver }) => !isOver) : [];
  return (
    <>
      {sure.length > 0 && <p>{t('This is your entry for {stages}.', { stages: namesOf(sure) })}</p>}
      {unsure.length > 0 && (
        <p>{t('This is your entry for {stages}, if you go through.', { stages: namesOf(unsure) })}</p>
      )}
      {[...new Set(toCome.map(({ entry }) => entry))].map((id) => {
        const names = namesOf(stagesOf(toCome.filter(({ entry }) => entry === id)));
        const version = versions.find((each) => each.id === id)?.version;
        return (
          <p key={id} className="notice gold">
            {version === undefined
              ? t('This version came too late for {stages}, where you have no entry.', { stages: names })
              : t('This version came too late for {stages}, where version {version} plays.', {
                  stages: names,
                  version,
                })}
          </p>
        );
      })}
    </>
  );
}
