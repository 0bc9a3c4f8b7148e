import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { pathOf } from '#api/client.ts';
import { useAction } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { latestOf, type Version } from '../contest/versions.ts';
import { When } from '../contest/When.tsx';
import { t, translateText } from '../language/language.ts';
import { Printout } from '../parts/Printout.tsx';
import { Badge, Failure } from '../parts/parts.tsx';
import { Contents } from './Contents.tsx';
import { ExercisesInShort } from './exercises/ExercisesInShort.tsx';
import { PracticeSummary } from './Practice.tsx';
import { FirstFinding } from './report/FirstFinding.tsx';
import { EntryBadge, StageEntries } from './StageEntries.tsx';
import { useSubmitting } from './submitting.ts';
import { VerdictBadge } from './VerdictBadge.tsx';
import { Warnings } from './Warnings.tsx';

interface Props {
  upload: Version;
  versions: Version[];
  showsPractice: boolean;
  isUnderReport?: boolean;
}

/** One version, and all that the judge has to say about it. */
export function Upload({ upload, versions, showsPractice, isUnderReport = false }: Props): ReactNode {
  const { slug } = useContest();
  const { id, version, fileName, status, message, sha256, receivedAt } = upload;
  const { isOpen, submit } = useSubmitting();
  const restore = useAction(() => submit(upload));
  const restored = versions.find((each) => each.id === restore.data?.id);
  const original = versions.findLast((each) => each.sha256 === sha256 && each.id < id);
  const isInPlay = latestOf(versions)?.sha256 === sha256;
  return (
    <div className="version">
      <div className="row">
        <Link to={`/c/${slug}/team/v/${id}`}>
          <strong>{t('Version {version}', { version })}</strong>
        </Link>
        <VerdictBadge submission={upload} />
        <EntryBadge upload={upload} />
        {original && (
          <Badge tone="plain">{t('Same as version {version}', { version: original.version })}</Badge>
        )}
        {status === 'accepted' && !isInPlay && (
          <button
            type="button"
            className="small"
            disabled={!isOpen || restore.isPending}
            onClick={() => restore.mutate()}
          >
            {t('Make it the entry again')}
          </button>
        )}
        <When time={receivedAt} />
      </div>
      <StageEntries upload={upload} versions={versions} />
      <Failure error={restore.error} />
      {restored && (
        <p className="notice good" role="status">
          {t('This file was submitted again, as version {version}.', { version: restored.version })}{' '}
          <VerdictBadge submission={restored} />
        </p>
      )}
      <p className="hint">
        <a href={pathOf('GET /submissions/:id/source', { id })}>{fileName}</a>{' '}
        {status !== 'rejected' && translateText(message, upload.said)}
      </p>
      <Contents contents={upload.contents} />
      {status === 'rejected' && <Printout text={translateText(message, upload.said)} />}
      {(showsPractice || status === 'rejected') && <Warnings upload={upload} />}
      {status === 'accepted' && showsPractice && <PracticeSummary upload={upload} />}
      {status === 'accepted' && showsPractice && !isUnderReport && <ExercisesInShort id={id} />}
      {upload.isEntry && !isUnderReport && <FirstFinding id={id} />}
    </div>
  );
}
