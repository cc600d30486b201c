import { isDefined, oncePer, remember } from '../base/collections.ts';
import type { Repository } from './repository.ts';

const snapshotsOf = oncePer((_: Repository) => new Map<string, Promise<Snapshot>>());

/** The regular files of one git tree. Links and submodules are left out, so nothing leads outside. */
export class Snapshot {
  private readonly texts = new Map<string, string>();

  private constructor(
    readonly repository: Repository,
    /** The id of a commit or a tree. */
    readonly revision: string,
    /** Blob ids by path. */
    readonly blobs: ReadonlyMap<string, string>,
    private readonly encodingOf: (path: string) => string,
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
    return new Snapshot(repository, revision, blobs, () => 'utf-8');
  }

  decodedBy(encodingOf: (path: string) => string): Snapshot {
    return new Snapshot(this.repository, this.revision, this.blobs, encodingOf);
  }

  /** Call this before reading many files: it fetches them all at once. */
  load(paths: string[]): void {
    this.repository.blobs.load(this.idsOf(paths));
  }

  prefetch(paths: string[]): Promise<void> {
    return this.repository.blobs.prefetch(this.idsOf(paths));
  }

  private idsOf(paths: string[]): string[] {
    return paths.map((path) => this.blobs.get(path)).filter(isDefined);
  }

  bytes(path: string): Buffer | undefined {
    const id = this.blobs.get(path);
    return id === undefined ? undefined : this.repository.blobs.get(id);
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    return bytes && remember(this.texts, path, () => new TextDecoder(this.encodingOf(path)).decode(bytes));
  }
}
