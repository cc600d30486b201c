import parseDiff from 'parse-diff';
import { LIMITS } from '../../constants/limits.ts';
import { isDefined } from '../base/collections.ts';
import { splitLines } from '../base/lines.ts';
import type { ChangedFile, Slice } from '../base/results.ts';
import type { Repository } from './repository.ts';

// Every choice is spelled out, so that no personal git setting changes an answer.
const TREE_DIFF = ['diff-tree', '-r', '--find-renames=50%', '-l5000', '--ignore-submodules=none'];
const PATCH = [
  ...['--patch', '--unified=0', '--inter-hunk-context=0', '--full-index', '--diff-filter=MR', '--ignore-cr-at-eol'],
  ...['--diff-algorithm=myers', '--indent-heuristic', '--no-color', '--no-ext-diff', '--no-textconv'],
];
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
const SPECIAL_MODES: Record<string, ChangedFile['content']> = { '120000': 'symlink', '160000': 'submodule' };

interface Entry {
  file: ChangedFile;
  /** Blob ids; absent on a side where the path is no regular file. */
  before?: string;
  after?: string;
}

/** Every file that differs between two commits or trees, with the exact lines. */
export async function sliceChange(repository: Repository, base: string, head: string): Promise<ChangedFile[]> {
  const hunksByBlobs = async (...flags: string[]): Promise<Map<string | undefined, parseDiff.Chunk[]>> => {
    const patch = await repository.git([...TREE_DIFF, ...PATCH, ...flags, base, head]);
    return new Map(parseDiff(patch).flatMap(({ index, chunks }) => (chunks.length > 0 ? [[index?.[0], chunks]] : [])));
  };
  const [entries, hunks] = await Promise.all([listEntries(repository, base, head), hunksByBlobs()]);
  const edits = entries.filter(
    ({ file, before, after }) => file.content === 'text' && before && after && before !== after,
  );
  // Git prints no lines for a file that an attribute or a setting calls binary, but content decides.
  const found = edits.every((entry) => hunks.has(blobPair(entry))) ? hunks : await hunksByBlobs('--text');
  for (const entry of edits) entry.file.slices = (found.get(blobPair(entry)) ?? []).map(toSlice);
  return entries.map(({ file }) => file);
}

const blobPair = ({ before, after }: Entry): string => `${before}..${after}`;

/** Edited files get their slices later, from the patch. */
async function listEntries(repository: Repository, base: string, head: string): Promise<Entry[]> {
  const entries = parseRaw(await repository.git([...TREE_DIFF, '--raw', '-z', '--no-abbrev', base, head]));
  const blobsOf = ({ before, after }: Entry): string[] => [before, after].filter(isDefined);
  await repository.blobs.prefetch(entries.flatMap(blobsOf));
  for (const entry of entries) {
    const blobs = blobsOf(entry);
    if (blobs.some((id) => isBinary(repository.blobs.get(id)))) entry.file.content = 'binary';
    if (entry.file.content === 'text' && blobs.length === 1) entry.file.slices = wholeFile(repository, entry);
  }
  return entries;
}

function parseRaw(output: string): Entry[] {
  const fields = output.split('\0');
  const entries: Entry[] = [];
  for (let at = 0; at < fields.length - 1; ) {
    const [oldMode = '', newMode = '', before, after, code = ''] = (fields[at++] as string).slice(1).split(' ');
    const status = STATUSES[code.charAt(0)] ?? 'modified';
    const oldPath = status === 'renamed' ? { oldPath: fields[at++] } : {};
    const content = SPECIAL_MODES[status === 'deleted' ? oldMode : newMode] ?? 'text';
    entries.push({
      file: { path: fields[at++] as string, ...oldPath, status, content, slices: [] },
      before: oldMode.startsWith('100') ? before : undefined,
      after: newMode.startsWith('100') ? after : undefined,
    });
  }
  return entries;
}

export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, LIMITS.binaryProbeBytes).includes(0);
}

export function toSlice(hunk: Pick<parseDiff.Chunk, 'oldStart' | 'oldLines' | 'newStart' | 'newLines'>): Slice {
  const [startLine, baseStartLine] = [Math.max(hunk.newStart, 1), Math.max(hunk.oldStart, 1)];
  return {
    startLine,
    endLine: startLine + Math.max(hunk.newLines - 1, 0),
    added: hunk.newLines,
    baseStartLine,
    baseEndLine: baseStartLine + Math.max(hunk.oldLines - 1, 0),
    removed: hunk.oldLines,
  };
}

function wholeFile(repository: Repository, { before, after }: Entry): Slice[] {
  const countLines = (id?: string): number => (id ? splitLines(repository.blobs.get(id).toString('latin1')).length : 0);
  const slice = toSlice({ oldStart: 1, oldLines: countLines(before), newStart: 1, newLines: countLines(after) });
  if (slice.added + slice.removed === 0) return [];
  return [after ? slice : { ...slice, endLine: slice.baseEndLine }];
}
