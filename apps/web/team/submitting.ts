import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { SubmissionView } from '#api/submissions.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { ApiError, formWith, isPassing, request } from '../client/api.ts';
import { useSession } from '../client/session.ts';
import { useContest } from '../contest/contest.ts';
import { extended, useOwnExtension } from '../contest/extension.ts';
import { useNow } from '../contest/time.ts';
import { latestOf, useVersions } from '../contest/versions.ts';

interface Submitting {
  /** The team's deadline has not passed, and it has not been withdrawn. */
  readonly isOpen: boolean;
  /**
   * Sends a file, or an older upload again. The server refuses it if a teammate has a newer upload than the page shows.
   * `sentBefore` are the checksums of the sender's own earlier files.
   */
  submit(upload: StrategyFile | SubmissionView, sentBefore?: readonly string[]): Promise<SubmissionView>;
}

/** The checksums of what this page sent with no answer. The server may have stored it all the same. */
const unanswered = new Set<string>();

/** As the server gives it for an upload. */
export const checksumOf = ({ bytes }: StrategyFile): string => bytesToHex(sha256(bytes));

export const formOf = ({ fileName, bytes }: StrategyFile): FormData =>
  formWith('file', [new File([new Uint8Array(bytes)], fileName)]);

export function useSubmitting(): Submitting {
  const { slug, schedule } = useContest();
  const deadline = extended(schedule.deadline, useOwnExtension({ isTeamPage: true }));
  const isWithdrawn = useSession().data?.team?.withdrawn;
  const versions = useVersions().data;
  const now = useNow();

  async function submit(
    upload: StrategyFile | SubmissionView,
    sentBefore: readonly string[] = [],
  ): Promise<SubmissionView> {
    const checksum = 'id' in upload ? upload.sha256 : checksumOf(upload);
    async function send(basedOn: number | undefined): Promise<SubmissionView> {
      const query = { basedOn };
      try {
        return await ('id' in upload
          ? request('POST /submissions/:id/restore', { id: upload.id, query })
          : request('POST /contests/:slug/submissions', { slug, query, body: formOf(upload) }));
      } catch (error) {
        const isLost = isPassing(error as Error);
        if (isLost) unanswered.add(checksum);
        const isOvertaken = error instanceof ApiError && error.said?.code === 'newer-upload';
        if (basedOn === undefined || !(isLost || isOvertaken)) throw error;

        const { submissions } = await request('GET /contests/:slug/submissions', { slug });
        const newer = submissions.filter(({ id }) => id > (versions?.[0]?.id ?? 0));
        if (newer[0]?.sha256 === checksum && newer[0].fileName === upload.fileName) return newer[0];
        const own = new Set([checksum, ...unanswered, ...sentBefore]);
        const inTheWay = submissions.filter(({ id, status }) => id > basedOn && status !== 'rejected');
        if (isLost || inTheWay.length === 0 || inTheWay.some((each) => !own.has(each.sha256))) throw error;
        return send(inTheWay[0].id);
      }
    }
    const stored = await send(versions && (latestOf(versions)?.id ?? 0));
    unanswered.clear();
    return stored;
  }

  return { isOpen: !isWithdrawn && (deadline === null || now < Date.parse(deadline)), submit };
}
