// What a column's header says, by the words in it.
import { nameKey } from '#api/names.ts';

const VOCABULARY = {
  team: 'team teams equipe equipes binome binomes trinome trinomes',
  group: 'group groups groupe groupes',
  choice: 'choice choix',
  class: 'class classe section sections td tp lab period promo cohort',
  role: 'role roles',
  number: 'number numero num no nr',
  id: 'id uid sid userid idnumber identification matricule ine nip apogee',
  name: 'name names nom noms',
  first: 'first given firstname forename forenames prenom prenoms',
  middle: 'middle',
  last: 'last family surname lastname famille patronymique usage naissance',
  email: 'email emails mail courriel mel messagerie',
  person:
    'student member teammate participant etudiant etudiante eleve membre coequipier full fullname complet',
  people: 'students members teammates participants etudiants eleves membres coequipiers',
  partner: 'partner partenaire',
  identifier: 'identifier',
  user: 'user utilisateur',
  account: 'username login netid identifiant',
  filler: `a and the of your what is s e de du d l la le et votre ton ta quel quelle est
    address adresse electronique github roster sis canvas org defined code membership`,
};

export type Word = Exclude<keyof typeof VOCABULARY, 'filler'> | 'unknown';

const WORDS = new Map(
  Object.entries(VOCABULARY).flatMap(([word, spellings]) =>
    spellings.split(/\s+/).map((spelling) => [spelling, word as Word | 'filler']),
  ),
);

export class Header {
  readonly #words: ReadonlySet<Word>;
  /** The 2 of "Member 2", or the word "partner", where a row lists several students. */
  readonly place: string;

  constructor(text: string) {
    const key = nameKey(text.slice(0, 200).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
    const spellings = key.replace(/n°|#(?! ?\d)/g, ' number ').match(/\p{L}+/gu) ?? [];
    const words = spellings.map((each) => WORDS.get(each) ?? 'unknown').filter((word) => word !== 'filler');
    this.#words = new Set(words.map((word) => (word === 'partner' ? 'person' : word)));
    this.place = (words.includes('partner') ? 'partner' : '') + (/\d+/.exec(key)?.[0] ?? '');
  }

  has(...words: Word[]): boolean {
    return words.some((word) => this.#words.has(word));
  }

  /** It has one of `some`, and no word that is in neither list. */
  says(some: Word[], others: Word[] = []): boolean {
    return (
      this.has(...some) && [...this.#words].every((word) => some.includes(word) || others.includes(word))
    );
  }

  /** It is made of known words alone. "Team 3" and "Section A" are not headers. */
  get isKnown(): boolean {
    return this.#words.size > 0 && !this.has('unknown', 'class') && this.place === '';
  }
}
