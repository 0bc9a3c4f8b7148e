import { marked } from 'marked';
import type { ReactNode } from 'react';

/** Only for Joute's own pages and the operator's. It must never be given a team's text. */
export function Markdown({ text }: { text: string }): ReactNode {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: trusted text, as said above
  return <div dangerouslySetInnerHTML={{ __html: marked.parse(text, { async: false }) }} />;
}
