// What a column's header says, by the words in it.
import { nameKey } from '#api/names.ts';

const VOCABULARY = {
  team: 'team teams equipe equipes binome binomes trinome trinomes',
  group: 'group groups groupe groupes',
  choice: 'choice choix',
  class: `class classe section sections td tp lab period promo promotion cohort course cours tutorial seminar
    workshop filiere parcours`,
  role: 'role roles status statut type',
  number: 'number numero num no nr',
  id: 'id uid sid userid idnumber identification matricule ine nip apogee',
  code: 'code',
  register:
    'roll registration matric matriculation enrolment enrollment candidate etu dossier carte inscription',
  name: 'name names nom noms',
  first: 'first given firstname forename forenames prenom prenoms',
  middle: 'middle',
  last: 'last family surname lastname',
  ofName: 'famille patronymique usage usuel marital naissance',
  email: 'email emails mail courriel mel messagerie electronique',
  address: 'address adresse',
  person:
    'student member teammate participant etudiant etudiante eleve membre coequipier full fullname complet',
  people: 'students members teammates participants etudiants eleves membres coequipiers',
  partner: 'partner partenaire',
  captain: 'captain capitaine leader chef',
  identifier: 'identifier',
  user: 'user utilisateur',
  account: 'username login netid identifiant',
  filler: `a and the of your what is s e de du d l la le et votre ton ta quel quelle est
    github roster sis canvas org defined membership`,
};

export type Word = Exclude<keyof typeof VOCABULARY, 'filler'> | 'unknown';

const WORDS = new Map(
  Object.entries(VOCABULARY).flatMap(([word, spellings]) =>
    spellings.split(/\s+/).map((spelling) => [spelling, word as Word | 'filler']),
  ),
);

const ORDINALS = [
  /first|premiere?|1ere?/,
  /second|deuxieme|2e(me)?/,
  /third|troisieme/,
  /fourth|quatrieme/,
  /fifth|cinquieme/,
];
/** As in "Second member" or "Student B". */
const NTH_PERSON = /\b(\w+) (?:team ?)?(?=(?:member|student|mate|membre|etudiante?|eleve|surname)\b)/;
const LETTERED_PERSON = /(?<=\b(?:member|student|membre|etudiante?|eleve)) ([a-f])\b(?!['’-])/;
/** A form that is filled in by one student, about themselves and others. */
const OF_A_SENDER = /\b(your|votre|ton|teammates?|coequipiers?|partners?|partenaires?)\b/;

/** Writes each way of telling a row's students apart as a number. */
const numbered = (key: string): string =>
  key
    .replace(NTH_PERSON, (whole, word) => {
      const index = ORDINALS.findIndex((ordinal) => ordinal.exec(word)?.[0] === word);
      return index < 0 ? whole : `${index + 1} ${whole.slice(word.length)}`;
    })
    .replace(LETTERED_PERSON, (_, letter) => ` ${Number.parseInt(letter, 36) - 9}`);

export class Header {
  readonly #words: ReadonlySet<Word>;
  /** The 2 of "Member 2", or a word such as "partner", where a row lists several students. */
  readonly place: string;
  readonly isOfSender: boolean;

  /** `repeats` is how many earlier columns have the same header. Each is then about another student. */
  constructor(text: string, repeats = 0) {
    const key = numbered(nameKey(text.slice(0, 200).replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')));
    const spellings = key.replace(/n°|#(?! ?\d)/g, ' number ').match(/\p{L}+/gu) ?? [];
    const words = spellings.map((each) => WORDS.get(each) ?? 'unknown').filter((word) => word !== 'filler');
    const meant = (word: Word): Word => {
      if (word === 'partner' || word === 'captain') return 'person';
      if (word === 'address') return words.includes('email') ? 'email' : 'unknown';
      // "Nom de naissance" is a surname, and "Naissance" is a date.
      if (word === 'ofName')
        return words.includes('first') ? 'first' : words.includes('name') ? 'last' : 'unknown';
      return word;
    };
    this.#words = new Set(words.map(meant));
    const title = words.find((word) => word === 'partner' || word === 'captain') ?? '';
    this.place = title + (/\d+/.exec(key)?.[0] ?? '') + (repeats > 0 ? `+${repeats}` : '');
    this.isOfSender = OF_A_SENDER.test(key);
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
    return this.#words.size > 0 && !this.has('unknown', 'class', 'role', 'code') && this.place === '';
  }
}
