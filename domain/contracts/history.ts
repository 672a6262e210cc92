// What people have said about contracts, in order. Nothing is changed: a later entry replaces or retracts.
import type { Person } from '../shared/access.ts';
import { groupsOf } from '../shared/collections.ts';
import { type Acceptance, type Contract, type ContractVersion, readerOf } from './contract.ts';

export interface ContractEvent {
  id: string;
  /** The version that it makes, or is about. */
  version: number;
  contract?: Contract;
  /** The new version also replaces the earlier ones for the files that they read. */
  backdated?: boolean;
  acceptance?: Acceptance;
  retired?: true;
  /** The number of the entry that it takes back, counting from 1. */
  retracts?: number;
  by: Person;
  at: string;
}

export class ContractHistory {
  readonly all: readonly ContractEvent[];
  readonly standing: readonly ContractEvent[];

  constructor(events: readonly ContractEvent[]) {
    const retracted = new Set(events.map(({ retracts }) => retracts));
    this.all = events;
    this.standing = events.filter(({ retracts }, index) => !retracts && !retracted.has(index + 1));
  }

  /** The latest version of each, retired or not. */
  get latest(): (ContractVersion & { retired: boolean })[] {
    return groupsOf(this.standing, ({ id }) => id).flatMap((own) => {
      const { contract, version = 0 } = own.findLast((event) => event.contract) ?? {};
      const retired = Boolean(own.findLast((event) => event.contract ?? event.retired)?.retired);
      return contract ? { contract, version, retired } : [];
    });
  }

  /** Those that new files are matched against. */
  get current(): ContractVersion[] {
    return this.latest.filter(({ retired }) => !retired).map(({ contract, version }) => ({ contract, version }));
  }

  get acceptances(): Acceptance[] {
    return this.standing.flatMap(({ acceptance }) => acceptance ?? []);
  }

  /** A version that was taken back keeps its number. */
  nextVersion(id: string): number {
    return this.all.reduce((last, event) => (event.id === id ? Math.max(last, event.version) : last), 0) + 1;
  }

  /** A file that counts stays under the version that read it, so that a supplier's new date order never moves an old file. */
  versionFor(reader: string): ContractVersion | undefined {
    const versions = this.standing.flatMap(({ contract, version, backdated }) =>
      contract ? { contract, version, backdated } : [],
    );
    const own = versions.find((each) => readerOf(each) === reader);
    return (
      own &&
      (versions.findLast(
        ({ contract, version, backdated }) => contract.id === own.contract.id && version > own.version && backdated,
      ) ??
        own)
    );
  }
}
