import { IntlMessageFormat } from 'intl-messageformat';

/** What the server has to say, in no language yet. A parameter may be a list of texts, or of further messages. */
export interface Message {
  code: string;
  params: Record<string, string | number | (Message | string)[] | undefined>;
}

export function keyOf({ code, params }: Message): string {
  return params.case === undefined ? code : `${code}.${params.case}`;
}

/** Puts a message into the words of one language. A list is given one message a line. */
export function inWords(message: Message, catalogue: Readonly<Record<string, string>>): string {
  const values = Object.entries(message.params).map(([name, value]) => [
    name,
    Array.isArray(value)
      ? value.map((each) => (typeof each === 'string' ? each : inWords(each, catalogue))).join('\n')
      : value,
  ]);
  return String(new IntlMessageFormat(catalogue[keyOf(message)]).format(Object.fromEntries(values)));
}

/** What the server said, by its code if the catalogue has that. `translate` is for the judge's and the games' text. */
export function inLanguage(
  english: string,
  said: Message | null | undefined,
  catalogue: Readonly<Record<string, string>>,
  translate: (text: string) => string,
): string {
  if (!said || !Object.hasOwn(catalogue, keyOf(said))) return translate(english);
  // In any message, `text` is the judge's or a game's.
  const { text } = said.params;
  return inWords({ ...said, params: { ...said.params, text: text && translate(String(text)) } }, catalogue);
}
