import type { Message } from '#api/messages/words.ts';
import { t, translateText } from '../../language.ts';
import { print } from '../../output.ts';
import { drawMistake, indent } from '../narrate.ts';
import { inOwnWords } from '../site.ts';
import type { Link, Reading } from './reading.ts';

/** What belongs to a line is indented under it. So a user's text cannot pass for a line of the report's own. */
function item(mark: string, ...parts: (string | undefined)[]): string {
  const margin = ' '.repeat(mark.length + 1);
  return `${mark} ${indent(parts.filter(Boolean).join('\n'), margin).trimStart()}`.replace(/ +$/gm, '');
}

export async function printReport({ report, player, version, game, howToWatch }: Reading): Promise<void> {
  const { status, matches, losses, draws, findings, faults, mistakes } = report;
  const say = ({ text, said }: { text: string; said?: Message | null }): Promise<string> =>
    inOwnWords(text, said);
  const watch = (link: Link): string => t('Watch it: {link}', { link: howToWatch(link) });
  const quote = (detail?: string): string | undefined => detail && indent(translateText(detail), '| ');
  const board = (index?: number): string | undefined =>
    index === undefined ? undefined : drawMistake(game, mistakes[index]);

  const who = version === undefined ? player : t('{player}, version {version}', { player, version });
  const blocks = [
    matches === 0
      ? t('{who} has played no match yet.', { who })
      : t('{who}: {losses} lost and {draws} drawn, of {matches, plural, one {# match} other {# matches}}.', {
          who,
          matches,
          losses,
          draws,
        }),
  ];
  for (const [index, finding] of findings.entries())
    blocks.push(
      item(
        `${index + 1}.`,
        await say(finding),
        watch(finding.replay),
        quote(finding.detail),
        board(finding.mistake),
      ),
    );
  if (status === 'ready' && findings.length === 0 && losses > 0)
    blocks.push(t('Nothing in these losses stands out from luck.'));

  if (faults.some(({ detail }) => !findings.some((finding) => finding.detail === detail))) {
    blocks.push(t('All its faults:'));
    for (const { reason, count, detail, replay } of faults)
      blocks.push(
        item(
          '-',
          t('In {count, plural, one {# match} other {# matches}}.', { count }),
          watch(replay),
          quote(detail) ||
            t('These are the rarer faults of this kind: {reason}.', { reason: translateText(reason) }),
        ),
      );
  }

  const others = [...mistakes.entries()].filter(
    ([index]) => !findings.some(({ mistake }) => mistake === index),
  );
  if (others.length > 0) blocks.push(t('Other mistakes:'));
  for (const [index, mistake] of others)
    blocks.push(item('-', await say(mistake), watch(mistake.replay), board(index)));

  if (status === 'working')
    blocks.push(t('This is what is known so far. Run this command again later for the rest.'));
  print(blocks.join('\n\n'));
}
