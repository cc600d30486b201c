import { isDefined, oncePer, remember } from '../base/collections.ts';
import type { Blobs } from './blobs.ts';
import type { Repository } from './repository.ts';

const snapshotsOf = oncePer((_: Repository) => new Map<string, Promise<Snapshot>>());

/** By encoding. Both sides of a change share most of their blobs. */
const textsOf = oncePer((_: Buffer) => new Map<string, string>());

/** Where the ids of a snapshot lead. */
export type Store = Pick<Blobs, 'get' | 'load' | 'prefetch'>;

/** The regular files of one git tree. Links and submodules are left out, so nothing leads outside. */
export class Snapshot {
  constructor(
    readonly repository: Repository,
    /** The id of a commit or a tree. */
    readonly revision: string,
    /** Blob ids by path. */
    readonly blobs: ReadonlyMap<string, string>,
    private readonly store: Store = repository.blobs,
    private readonly encodingOf: (path: string) => string = () => 'utf-8',
  ) {}

  /** Reads text as UTF-8; `decodedBy` applies the settings, which have to be read first. */
  static of(repository: Repository, revision: string): Promise<Snapshot> {
    return remember(snapshotsOf(repository), revision, () => Snapshot.list(repository, revision));
  }

  private static async list(repository: Repository, revision: string): Promise<Snapshot> {
    const listing = await repository.git(['ls-tree', '-r', '-z', '--full-tree', revision]);
    const blobs = new Map<string, string>();
    for (const row of listing.split('\0')) {
      const tab = row.indexOf('\t');
      if (row.startsWith('100')) blobs.set(row.slice(tab + 1), row.slice('100644 blob '.length, tab));
    }
    return new Snapshot(repository, revision, blobs);
  }

  /** Bytes by path, without reading the files. One that the clone lacks has the size NaN. */
  async sizes(): Promise<Map<string, number>> {
    const listing = await this.repository.git(['ls-tree', '-r', '-z', '--long', '--full-tree', this.revision]);
    const rows = listing.matchAll(/(?<=^|\0)100\d+ blob \w+ +(\w+)\t([^\0]*)/g);
    return new Map([...rows].map(([, size, path]) => [path as string, Number(size)]));
  }

  decodedBy(encodingOf: (path: string) => string): Snapshot {
    return new Snapshot(this.repository, this.revision, this.blobs, this.store, encodingOf);
  }

  /** Carries the files in memory, so `revision` names only the rest. */
  withFiles(files: Map<string, Buffer>): Snapshot {
    const { store } = this;
    const [blobs, held] = [new Map(this.blobs), new Map<string, Buffer>()];
    for (const [path, bytes] of files) {
      blobs.set(path, `memory:${path}`);
      held.set(`memory:${path}`, bytes);
    }
    const others = (ids: Iterable<string>): string[] => [...ids].filter((id) => !held.has(id));
    const overlay: Store = {
      get: (id) => held.get(id) ?? store.get(id),
      load: (ids) => store.load(others(ids)),
      prefetch: (ids) => store.prefetch(others(ids)),
    };
    return new Snapshot(this.repository, this.revision, blobs, overlay, this.encodingOf);
  }

  /** Call this before reading many files: it fetches them all at once. */
  load(paths: string[]): void {
    this.store.load(this.idsOf(paths));
  }

  prefetch(paths: string[]): Promise<void> {
    return this.store.prefetch(this.idsOf(paths));
  }

  private idsOf(paths: string[]): string[] {
    return paths.map((path) => this.blobs.get(path)).filter(isDefined);
  }

  bytes(path: string): Buffer | undefined {
    const id = this.blobs.get(path);
    return id === undefined ? undefined : this.store.get(id);
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    const encoding = this.encodingOf(path);
    return bytes && remember(textsOf(bytes), encoding, () => new TextDecoder(encoding).decode(bytes));
  }
}
