// Finds teams and students by the ways in which a path spells them.
import type { TeamState } from '#api/organizing.ts';
import type { Member } from '#api/teams.ts';
import { NOTE } from '../roster/units.ts';
import { lookKey, NUMBERS_A_CLASS } from '../teams/names.ts';
import { addressOf, idKey } from '../teams/students.ts';

/** A name in a path is looked for in runs of at most this many parts. */
const LONGEST_RUN = 8;
/** Where nothing says that a number is an id, a short one is more often a team's or a version's. */
const SHORT_NUMBER = /^\d{0,4}$/;

export interface KnownTeam extends TeamState {
  /** A course platform does not learn that a team was renamed. */
  readonly firstNameKey?: string | null;
}

export interface Student extends Member {
  readonly team: TeamState;
}

export const wordsOf = (text: string): string[] => lookKey(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A name's letters and digits alone, since platforms drop or replace the rest. */
export const squash = (text: string): string => wordsOf(text).join('');

/** Keeps two numbers apart, so that "Team 1 (2)" is not "Team 12". */
const spaced = (words: readonly string[]): string => words.join(' ').replace(/(?<!\d) | (?!\d)/g, '');

export const teamsOf = (students: readonly Student[]): TeamState[] => [
  ...new Set(students.map(({ team }) => team)),
];

class Index<Value> {
  readonly #values = new Map<string, Set<Value>>();

  add(keys: readonly string[], value: Value): void {
    for (const key of keys.filter(Boolean))
      this.#values.set(key, (this.#values.get(key) ?? new Set()).add(value));
  }

  get(key: string): Value[] {
    return [...(this.#values.get(key) ?? [])];
  }
}

export class Directory {
  readonly hasStudents: boolean;
  /** By their own numbers, and by those that they have in their classes. */
  readonly #numbered = new Index<TeamState>();
  readonly #teamsByClass = new Index<TeamState>();
  readonly #numbersInUse: ReadonlySet<number | undefined>;
  readonly #teamsByName = new Index<TeamState>();
  readonly #teamsByNumber = new Index<TeamState>();
  readonly #studentsByName = new Index<Student>();
  readonly #studentsById = new Index<Student>();

  /** `numbersInUse` are those that the collected files have in their names. */
  constructor(teams: readonly KnownTeam[], numbersInUse: Iterable<number | undefined>) {
    this.hasStudents = teams.some(({ members }) => members.length > 0);
    this.#numbersInUse = new Set(numbersInUse);
    for (const team of teams) {
      this.#addTeam(team);
      for (const member of team.members) {
        const student = { ...member, team };
        const address = addressOf(member);
        this.#studentsByName.add([...rotations(wordsOf(member.name)), squash(member.email)], student);
        this.#studentsById.add([...member.ids, address, address.split('@')[0]].map(idKey), student);
      }
    }
  }

  /** "Team 1 (B)", with the number 101, is still "Team 1" to its students and on their platform. */
  #addTeam(team: KnownTeam): void {
    const first = team.firstNameKey ?? team.name;
    const note = NOTE.exec(first)?.[1];
    const keyOf = (name: string): string => (NOTE.test(name) ? spaced(wordsOf(name)) : squash(name));
    this.#teamsByName.add([team.name, first, first.replace(NOTE, '')].map(keyOf), team);
    // A folder called "2" is more often a team's or an assignment's.
    if (note !== undefined && /\p{L}/u.test(note)) this.#teamsByClass.add([squash(note)], team);
    const numbers = [team.number, ...(note === undefined ? [] : [team.number % NUMBERS_A_CLASS])].map(String);
    this.#numbered.add(numbers, team);
    this.#teamsByNumber.add(
      numbers
        .flatMap((number) => [number, number.padStart(2, '0')])
        .flatMap((number) => ['iateam', 'team', 'equipe'].map((word) => word + number)),
      team,
    );
  }

  hasNumber(team: TeamState, number: number | undefined): boolean {
    return this.#numbered.get(String(number)).includes(team);
  }

  /** The teams that a file's number may mean. One that has an `IATeam101.ts` does not also use the number 1. */
  teamsNumbered(number: number | undefined): TeamState[] {
    return this.#numbered
      .get(String(number))
      .filter((team) => team.number === number || !this.#numbersInUse.has(team.number));
  }

  /** Of several teams, those of the class that a folder or a zip is named after. All of them if there is none. */
  inClass(teams: readonly TeamState[], folders: readonly string[]): readonly TeamState[] {
    if (teams.length < 2) return teams;
    const ofClass = folders.flatMap((name) => this.#teamsByClass.get(squash(name.replace(/\.zip$/i, ''))));
    const kept = teams.filter((team) => ofClass.includes(team));
    return kept.length > 0 ? kept : teams;
  }

  /** "Team 2" is the team with that number, unless another has that very name. */
  teamsCalled(name: string): TeamState[] {
    const words = wordsOf(name);
    const named = this.#teamsSpelled(words);
    return named.length > 0 ? named : this.#teamsByNumber.get(spaced(words));
  }

  #teamsSpelled(words: readonly string[]): TeamState[] {
    const exact = this.#teamsByName.get(spaced(words));
    return exact.length > 0 ? exact : this.#teamsByName.get(words.join(''));
  }

  /** By a whole name or an address. */
  studentsCalled(name: string): Student[] {
    return this.#studentsByName.get(squash(name));
  }

  /** The first part of an address counts as a login. */
  holdersOf(id: string): Student[] {
    return this.#studentsById.get(idKey(id));
  }

  /** For a word that may be anything. */
  holdersOfWord(word: string): Student[] {
    return SHORT_NUMBER.test(word) ? [] : this.holdersOf(word);
  }

  /** For each name in a text that has no known layout, the teams that it may mean. */
  find(text: string): ReadonlySet<TeamState>[] {
    const parts = text
      .replace(/\.zip$/i, '')
      .split(/[-_]/)
      .map(wordsOf);
    const found: ReadonlySet<TeamState>[] = [];
    // The longest name wins, so that "Les-Castors" is not also the team "Castors".
    for (let start = 0, end = 0; start < parts.length; start = Math.max(start + 1, end)) {
      for (end = Math.min(parts.length, start + LONGEST_RUN); end > start; end--) {
        const words = parts.slice(start, end).flat();
        const teams = new Set([
          ...this.#teamsSpelled(words),
          ...this.#teamsByNumber.get(spaced(words)),
          ...teamsOf(this.#studentsByName.get(words.join(''))),
        ]);
        if (teams.size === 0) continue;
        found.push(teams);
        break;
      }
    }
    return found;
  }
}

/** A platform may put the last name first. */
function rotations(words: readonly string[]): string[] {
  return words
    .slice(0, LONGEST_RUN)
    .map((_, index) => [...words.slice(index), ...words.slice(0, index)].join(''));
}
