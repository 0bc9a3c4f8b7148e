// Finds teams and students by the ways in which a path spells them.
import type { TeamState } from '#api/organizing.ts';
import type { Member } from '#api/teams.ts';
import { lookKey } from '../teams/names.ts';
import { addressOf, idKey } from '../teams/students.ts';

/** A name in a path is looked for in runs of at most this many parts. */
const LONGEST_RUN = 8;
/** Where nothing says that a number is an id, a short one is more often a team's or a version's. */
const SHORT_NUMBER = /^\d{0,4}$/;

export interface Student extends Member {
  readonly team: TeamState;
}

export const wordsOf = (text: string): string[] => lookKey(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A name's letters and digits alone, since platforms drop or replace the rest. */
export const squash = (text: string): string => wordsOf(text).join('');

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
  readonly #numbered: ReadonlyMap<number, TeamState>;
  readonly #teamsByName = new Index<TeamState>();
  readonly #teamsByNumber = new Index<TeamState>();
  readonly #studentsByName = new Index<Student>();
  readonly #studentsById = new Index<Student>();

  constructor(teams: readonly TeamState[]) {
    this.hasStudents = teams.some(({ members }) => members.length > 0);
    this.#numbered = new Map(teams.map((team) => [team.number, team]));
    for (const team of teams) {
      const numbers = [String(team.number), String(team.number).padStart(2, '0')];
      this.#teamsByName.add([squash(team.name)], team);
      this.#teamsByNumber.add(
        numbers.flatMap((number) => ['iateam', 'team', 'equipe'].map((word) => word + number)),
        team,
      );
      for (const member of team.members) {
        const student = { ...member, team };
        const address = addressOf(member);
        this.#studentsByName.add([...rotations(wordsOf(member.name)), squash(member.email)], student);
        this.#studentsById.add([...member.ids, address, address.split('@')[0]].map(idKey), student);
      }
    }
  }

  teamNumbered(number: number | undefined): TeamState | undefined {
    return number === undefined ? undefined : this.#numbered.get(number);
  }

  /** "Team 2" is the team with that number, unless another has that very name. */
  teamsCalled(name: string): TeamState[] {
    const key = squash(name);
    const named = this.#teamsByName.get(key);
    return named.length > 0 ? named : this.#teamsByNumber.get(key);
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
      .map(squash);
    const found: ReadonlySet<TeamState>[] = [];
    // The longest name wins, so that "Les-Castors" is not also the team "Castors".
    for (let start = 0, end = 0; start < parts.length; start = Math.max(start + 1, end)) {
      for (end = Math.min(parts.length, start + LONGEST_RUN); end > start; end--) {
        const key = parts.slice(start, end).join('');
        const teams = new Set([
          ...this.#teamsByName.get(key),
          ...this.#teamsByNumber.get(key),
          ...teamsOf(this.#studentsByName.get(key)),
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
