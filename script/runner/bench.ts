import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JUNIT_REPORTS, LOCK_FILE, MANIFEST, TEST_ENVIRONMENT } from '../../constants/runner.ts';
import type { Snapshot } from '../change/snapshot.ts';
import { type Commands, narrowed } from './commands.ts';
import type { Copy, Overlay } from './copy.ts';
import { parseJUnit, type TestCase } from './junit.ts';
import { maskOutput } from './output.ts';
import { type Ending, runProcess } from './process.ts';

export interface CommandRun extends Ending {
  command: string;
  log: string;
}

export interface TestRun extends CommandRun {
  cases: TestCase[];
}

export interface BenchOptions {
  commands: Commands;
  /** For each command. */
  seconds: number;
  /** Logs are named by this path and what was run. */
  logPrefix: string;
}

export function succeeded({ exitCode, timedOut }: Ending): boolean {
  return exitCode === 0 && !timedOut;
}

/** Runs the project's commands in a copy that holds one commit and what `setup` made, and nothing left from before. */
export class Bench {
  constructor(
    readonly copy: Copy,
    private readonly options: BenchOptions,
  ) {}

  /** Checks the commit out. `setup` is run again only if a manifest differs, and is returned if it fails. */
  async load(project: Snapshot): Promise<CommandRun | undefined> {
    const { setup } = this.options.commands;
    const manifests = [...project.blobs].filter(([path]) => MANIFEST.test(path) || LOCK_FILE.test(path));
    const [key, record] = [JSON.stringify([setup, manifests]), join(this.copy.folder, '.git/ripplegate-setup')];
    const [earlier, ...made] = existsSync(record) ? readFileSync(record, 'utf8').split('\0') : [];
    if (earlier === key) return void (await this.copy.reset(project.revision, made));
    rmSync(record, { force: true });
    await this.copy.reset(project.revision);
    const run = setup === undefined ? undefined : await this.run('setup', setup);
    if (run && !succeeded(run)) return run;
    const untracked = await this.copy.untracked();
    await this.copy.reset(project.revision, untracked);
    writeFileSync(record, [key, ...untracked].join('\0'));
  }

  async build(): Promise<CommandRun | undefined> {
    const { build } = this.options.commands;
    return build === undefined ? undefined : this.run('build', build);
  }

  test(): Promise<TestRun> {
    return this.runTests('test', this.options.commands.test);
  }

  /** Tests an altered form of the commit, of which only the tests in `files` matter. */
  async trial(name: string, project: Snapshot, overlay: Overlay, files: string[]): Promise<TestRun> {
    await this.load(project);
    this.copy.write(overlay);
    await this.build();
    const run = await this.runTests(name, narrowed(this.options.commands.test, files));
    await this.load(project);
    return run;
  }

  private async runTests(name: string, command: string): Promise<TestRun> {
    const globs = this.options.commands.reports ?? JUNIT_REPORTS;
    // Only what this very run writes counts, not a report that was committed or made by the build.
    this.copy.remove(await this.copy.matching(globs));
    const run = await this.run(name, command);
    const reports = await this.copy.matching(globs);
    return { ...run, cases: reports.flatMap((path) => parseJUnit(readFileSync(join(this.copy.folder, path), 'utf8'))) };
  }

  private async run(name: string, command: string): Promise<CommandRun> {
    const { seconds, logPrefix } = this.options;
    const log = `${logPrefix}-${name}.log`;
    return {
      command: maskOutput(command),
      log,
      ...(await runProcess({ command, cwd: this.copy.folder, log, seconds, env: TEST_ENVIRONMENT })),
    };
  }
}
