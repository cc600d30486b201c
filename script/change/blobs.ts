import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, writeSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { InputError } from '../base/errors.ts';
import { contentsOf, namelessFile } from '../base/temporary.ts';

const BATCH = ['cat-file', '--batch', '--buffer'];
/** Fewer are read sooner than another process starts. */
const BLOBS_PER_PROCESS = 300;

/** File contents by object id, read from git in batches and kept. */
export class Blobs {
  private readonly contents = new Map<string, Buffer>();

  constructor(
    private readonly cwd: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  get(id: string): Buffer {
    if (!this.contents.has(id)) this.load([id]);
    return this.contents.get(id) as Buffer;
  }

  load(ids: Iterable<string>): void {
    const missing = this.missing(ids);
    if (missing.length === 0) return;
    const { cwd, env } = this;
    const { stdout, stderr } = spawnSync('git', BATCH, {
      cwd,
      env,
      input: `${missing.join('\n')}\n`,
      maxBuffer: Infinity,
    });
    const unread = this.keep(missing, stdout);
    if (unread)
      throw new InputError(`git cannot read object ${unread} in ${cwd}. Fetch it or run git fsck. ${stderr}`.trim());
  }

  /** Inflating is the slow part, so several processes share it. Whatever fails here is left for `load` to report. */
  async prefetch(ids: Iterable<string>): Promise<void> {
    const missing = this.missing(ids);
    const size = Math.max(BLOBS_PER_PROCESS, Math.ceil(missing.length / availableParallelism()));
    const shares = Array.from({ length: Math.ceil(missing.length / size) }, (_, at) =>
      missing.slice(at * size, (at + 1) * size),
    );
    await Promise.allSettled(shares.map((share) => this.readAside(share)));
  }

  /** Through files rather than pipes, so that the answer is read once and not gathered from chunks. */
  private async readAside(ids: string[]): Promise<void> {
    const [input, output] = [namelessFile(), namelessFile()];
    try {
      writeSync(input, `${ids.join('\n')}\n`, 0);
      await once(spawn('git', BATCH, { cwd: this.cwd, env: this.env, stdio: [input, output, 'ignore'] }), 'exit');
      this.keep(ids, contentsOf(output));
    } finally {
      for (const file of [input, output]) closeSync(file);
    }
  }

  private missing(ids: Iterable<string>): string[] {
    return [...new Set(ids)].filter((id) => !this.contents.has(id));
  }

  /** Splits git's answer. Gives the first id for which it holds no blob. */
  private keep(ids: string[], output: Buffer): string | undefined {
    let offset = 0;
    for (const id of ids) {
      const start = output.indexOf(10, offset) + 1;
      const [, type, size] = output.toString('latin1', offset, start).split(' ');
      offset = start + Number(size) + 1;
      // Git gives the size of a damaged object, and then stops partway through it.
      if (type !== 'blob' || offset > output.length) return id;
      this.contents.set(id, output.subarray(start, offset - 1));
    }
    return undefined;
  }
}
