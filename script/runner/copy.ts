import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { BUILD_OUTPUT } from '../../constants/runner.ts';
import { Repository } from '../change/repository.ts';
import { writeWorkTree } from '../change/work-tree.ts';

/** New contents by path. `undefined` deletes the file. */
export type Overlay = Map<string, string | Buffer | undefined>;

/**
 * A checkout that borrows the project's objects and shares nothing else with it.
 * Unlike in a linked work tree, no git command in it can touch the user's branches or stash.
 */
export class Copy {
  private constructor(
    private readonly repository: Repository,
    private readonly projectObjects: string,
  ) {}

  static async open(root: string, folder: string): Promise<Copy> {
    const project = await Repository.open(root);
    const answers = await project.git(['rev-parse', '--show-object-format', '--git-path', 'objects']);
    const [format, path = ''] = answers.split('\n');
    const [objects, own] = [resolve(root, path), join(folder, '.git')];
    await project.git(['init', '--quiet', `--object-format=${format}`, folder]);
    mkdirSync(join(own, 'info'), { recursive: true });
    writeFileSync(join(own, 'objects/info/alternates'), `${objects}\n`);
    writeFileSync(join(own, 'info/exclude'), `${BUILD_OUTPUT.join('\n')}\n`);
    if (project.isShallow) cpSync(join(objects, '../shallow'), join(own, 'shallow'));
    const repository = await Repository.open(folder);
    // Git would fall back on the repository above, and a forced checkout there would cost the user's work.
    if (repository.root !== realpathSync(folder)) throw new Error(`${folder} is not a repository of its own.`);
    return new Copy(repository, objects);
  }

  get folder(): string {
    return this.repository.root;
  }

  /** Leaves exactly the commit's files, and of the untracked paths only those to keep. */
  async reset(commit: string, keep: string[] = []): Promise<void> {
    // A killed checkout leaves its lock.
    for (const lock of ['index.lock', 'HEAD.lock']) rmSync(join(this.repository.gitDirectory, lock), { force: true });
    await this.repository.git(['checkout', '--quiet', '--force', '--detach', commit]);
    this.remove((await this.untracked()).filter((path) => !keep.includes(path)));
  }

  /** Ignored ones too. A folder with no tracked file counts as one path. */
  untracked(): Promise<string[]> {
    return this.list(['--others', '--directory']);
  }

  async matching(globs: string[]): Promise<string[]> {
    const paths = await this.list([
      '--cached',
      '--others',
      '--exclude=node_modules',
      '--',
      ...globs.map((glob) => `:(glob)${glob}`),
    ]);
    return paths.filter((path) => existsSync(join(this.folder, path)));
  }

  remove(paths: string[]): void {
    for (const path of paths) rmSync(join(this.folder, path), { recursive: true, force: true });
  }

  write(overlay: Overlay): void {
    this.remove([...overlay.keys()]);
    for (const [path, content] of overlay) {
      if (content === undefined) continue;
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), content);
    }
  }

  /** Stores the files as they are now among the project's objects, and returns the tree. */
  snapshot(): Promise<string> {
    this.repository.useScratchObjects(this.projectObjects);
    // The index may name objects that a `git add` in the copy wrote.
    cpSync(join(this.repository.gitDirectory, 'objects'), this.projectObjects, {
      recursive: true,
      force: false,
      filter: (path) => !path.endsWith('info'),
    });
    return writeWorkTree(this.repository);
  }

  private async list(args: string[]): Promise<string[]> {
    return (await this.repository.git(['ls-files', '-z', ...args])).split('\0').filter(Boolean);
  }
}
