import { type ReactNode, type RefObject, useEffect, useState } from 'react';
import { t } from '../language/language.ts';

/** Links to the second-level headings of `page`, wherever their text came from. */
export function Contents({ page }: { page: RefObject<HTMLElement | null> }): ReactNode {
  const [headings, setHeadings] = useState<{ id: string; text: string }[]>([]);
  useEffect(() => {
    setHeadings(
      [...(page.current?.querySelectorAll('h2') ?? [])].map((heading, index) => {
        heading.id = `part-${index + 1}`;
        return { id: heading.id, text: heading.textContent };
      }),
    );
  }, [page]);
  return (
    <nav className="contents" aria-label={t('Contents')}>
      <ul>
        {headings.map(({ id, text }) => (
          <li key={id}>
            <a href={`#${id}`}>{text}</a>
          </li>
        ))}
      </ul>
    </nav>
  );
}
