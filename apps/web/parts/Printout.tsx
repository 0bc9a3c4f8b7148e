import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { splitAtQuotes } from '#core/text/quotes.ts';
import { t } from '../language/language.ts';

/** A verdict, an error or a log. Its lines wrap, but for quoted code with marks under it, which scrolls. */
export function Printout({ text }: { text: string }): ReactNode {
  return (
    <pre>
      {[...splitAtQuotes(text).entries()].map(([index, part]) =>
        part.isQuote ? <Quote key={`${index} ${part.text}`} text={part.text} /> : part.text,
      )}
    </pre>
  );
}

function Quote({ text }: { text: string }): ReactNode {
  const box = useRef<HTMLSpanElement>(null);
  const marks = text.trimEnd().split('\n').at(-1) ?? '';
  // Python puts `^` under the very fault, and `~` under what leads to it.
  const column = marks.includes('^') ? marks.indexOf('^') : marks.indexOf('~');
  const at = text.trimEnd().length - marks.length + column;

  // The mark starts in view. The box may have no width until a fold above it is opened.
  useLayoutEffect(() => {
    const quote = box.current as HTMLSpanElement;
    const observer = new ResizeObserver(() => {
      const { offsetLeft } = quote.firstElementChild as HTMLElement;
      quote.scrollLeft = offsetLeft - 0.75 * quote.clientWidth;
    });
    observer.observe(quote);
    return () => observer.disconnect();
  }, []);

  return (
    // biome-ignore lint/a11y/useSemanticElements: a `pre` may hold no fieldset
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <span className="quote" role="group" aria-label={t('The line at fault')} tabIndex={0} ref={box}>
      {text.slice(0, at)}
      <span>{text.slice(at)}</span>
    </span>
  );
}
