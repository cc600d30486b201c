import { mkdirSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { simpleGit } from 'simple-git';
import { InputError } from '../base/errors.ts';
import { temporaryDirectory } from '../base/temporary.ts';
import { Blobs } from './blobs.ts';

/** Set by git for its hooks, or by the user; they would point git elsewhere or change what it prints. */
const IGNORED_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|DIFF_OPTS|EXTERNAL_DIFF|\w+_PATHSPECS)$/;
/** Keeps git from running the repository's hooks and monitors. */
const FIXED_CONFIG = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'log.showSignature=false'];

export interface GitOptions {
  env?: NodeJS.ProcessEnv;
  /** Exit statuses besides 0 that are answers rather than failures. */
  accept?: number[];
}

async function runGit(directory: string, args: string[], { env, accept = [] }: GitOptions): Promise<string> {
  const git = simpleGit({
    baseDir: directory,
    config: FIXED_CONFIG,
    // The environment is the user's own, and may hold what git needs, such as safe.directory in CI.
    allowEnvironment: Object.keys(env ?? {}),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true },
    completion: { onClose: true, onExit: false },
    errors: (error, { exitCode, stdErr }) => {
      if (exitCode === 0 || accept.includes(exitCode)) return undefined;
      return stdErr.length > 0 ? Buffer.concat(stdErr) : (error ?? new Error(`exit status ${exitCode}`));
    },
  });
  // simple-git idles 50 ms after a command that printed nothing. An empty chunk counts as output.
  git.outputHandler((_, stdout) => queueMicrotask(() => stdout.emit('data', Buffer.alloc(0))));
  try {
    return await git.env(env ?? {}).raw(args);
  } catch (error) {
    throw new InputError(`git failed in ${directory}: ${(error as Error).message.trim()}`);
  }
}

export class Repository {
  readonly blobs: Blobs;
  private hasScratch = false;

  private constructor(
    /** The top of the work tree; for a bare repository, its git directory. */
    readonly root: string,
    readonly gitDirectory: string,
    private readonly objectDirectory: string,
    readonly isShallow: boolean,
    readonly isBare: boolean,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.blobs = new Blobs(root, env);
  }

  static async open(directory: string, cure = 'Run this inside one, or name one with --repo DIR'): Promise<Repository> {
    if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InputError(`${directory} is not a folder of a git repository. ${cure}.`);
    }
    const start = realpathSync(directory);
    const inherited = Object.entries(process.env).filter(([name]) => !IGNORED_VARIABLES.test(name));
    const env = { ...Object.fromEntries(inherited), LC_ALL: 'C', GIT_NO_REPLACE_OBJECTS: '1' };
    const questions = '--absolute-git-dir --git-path objects --is-shallow-repository --is-bare-repository --show-cdup';
    const answers = await runGit(start, ['rev-parse', ...questions.split(' ')], { env }).catch((error: Error) => {
      if (/ENOENT/.test(error.message)) throw new InputError('git was not found. Install git and put it on the PATH.');
      if (!/not a git repository/i.test(error.message)) throw error;
      throw new InputError(`${start} is not in a git repository. ${cure}.`);
    });
    const [gitDirectory = '', objects = '', shallow, bare, up = ''] = answers.split('\n');
    const root = bare === 'true' ? gitDirectory : resolve(start, up);
    return new Repository(root, gitDirectory, resolve(start, objects), shallow === 'true', bare === 'true', env);
  }

  git(args: string[], options: GitOptions = {}): Promise<string> {
    return runGit(this.root, args, { ...options, env: { ...this.env, ...options.env } });
  }

  /** The commit that a revision names. A revision is never read as an option, and a range names none. */
  async commitOf(revision: string): Promise<string | undefined> {
    const args = ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`];
    return (await this.git(args, { accept: [1, 128] })).trim().match(/^[0-9a-f]{40,64}$/)?.[0];
  }

  /**
   * Sends the objects that git writes from now on to a folder of ours, so that the repository stays untouched.
   * Without `directory`, they last until the process ends.
   */
  useScratchObjects(directory?: string): void {
    if (this.hasScratch) return;
    this.hasScratch = true;
    if (directory) mkdirSync(directory, { recursive: true });
    this.env.GIT_OBJECT_DIRECTORY = directory ?? temporaryDirectory();
    // Quoted, since a colon in the path would otherwise separate two folders.
    this.env.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(this.objectDirectory);
  }
}
