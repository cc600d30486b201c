import { remember } from '../base/collections.ts';
import type { BlindSpot, Side } from '../base/results.ts';
import type { Settings } from '../base/settings.ts';
import type { Snapshot } from '../change/snapshot.ts';
import type { Analyser } from './analyser.ts';
import { SourceFile } from './source-file.ts';
import { mentions } from './word-search.ts';

export type SourceSet = 'main' | 'test';

/** One side of the change, together with the other repositories. Nothing is read until it is asked for. */
export class Codebase {
  /** What analysers could not read while they worked. */
  readonly blindSpots: BlindSpot[] = [];
  private readonly snapshots: Map<string | undefined, Snapshot>;
  private readonly known = new Map<string, SourceFile>();
  private readonly listings = new Map<string, SourceFile[]>();
  private readonly loaded = new Set<SourceFile[]>();

  constructor(
    readonly side: Side,
    own: Snapshot,
    others: Map<string, Snapshot>,
    readonly settings: Settings,
    readonly analysers: Analyser[],
  ) {
    this.snapshots = new Map<string | undefined, Snapshot>([[undefined, own], ...others]);
  }

  file(path: string, repo?: string): SourceFile | undefined {
    const snapshot = this.snapshots.get(repo);
    if (!snapshot?.blobs.has(path)) return undefined;
    return remember(this.known, repo ? `${repo}\0${path}` : path, () => new SourceFile(this, path, snapshot, repo));
  }

  /** The files whose path matches, in every repository, without reading them. */
  list(pattern: RegExp, set: SourceSet = 'main'): SourceFile[] {
    return remember(this.listings, set + pattern.source + pattern.flags, () =>
      [...this.snapshots]
        .flatMap(([repo, snapshot]) =>
          [...snapshot.blobs.keys()]
            .filter((path) => pattern.test(path))
            .map((path) => this.file(path, repo) as SourceFile),
        )
        .filter((file) => file.isTest === (set === 'test')),
    );
  }

  /** Like `list`, but fetches the contents, all at once. */
  read(pattern: RegExp, set: SourceSet = 'main'): SourceFile[] {
    const files = this.list(pattern, set);
    if (this.loaded.has(files)) return files;
    this.loaded.add(files);
    for (const [repo, snapshot] of this.snapshots) {
      snapshot.load(files.filter((file) => file.repo === repo).map((file) => file.path));
    }
    return files;
  }

  /** Fetches ahead what `read` will need, faster than that could. */
  async prefetch(patterns: RegExp[]): Promise<void> {
    const own = patterns.flatMap((pattern) => this.list(pattern)).filter((file) => !file.repo);
    await this.snapshots.get(undefined)?.prefetch(own.map((file) => file.path));
  }

  /** The files that hold `word` as a whole identifier. */
  search(pattern: RegExp, word: string, set: SourceSet = 'main'): SourceFile[] {
    return mentions(this.read(pattern, set), word);
  }
}
