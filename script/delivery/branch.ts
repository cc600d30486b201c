// The only writes to the user's repository: objects, and the work branch.
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { temporaryDirectory } from '../base/temporary.ts';
import { Repository } from '../change/repository.ts';

const NOBODY = ['-c', 'user.name=Ripplegate', '-c', 'user.email=ripplegate@localhost'];

/** A commit that no branch holds yet. The repository is opened anew, since a run's own writes to scratch objects. */
export async function commitTree(root: string, tree: string, parents: string[], message: string): Promise<string> {
  const project = await Repository.open(root);
  const identity = (await project.git(['var', 'GIT_COMMITTER_IDENT'], { accept: [128] })) ? [] : NOBODY;
  const ancestry = parents.flatMap((parent) => ['-p', parent]);
  return (await project.git([...identity, 'commit-tree', tree, ...ancestry, '-m', message])).trim();
}

/** A first commit that holds no file. */
export async function emptyCommit(root: string, message: string): Promise<string> {
  const env = { GIT_INDEX_FILE: join(temporaryDirectory(), 'index') };
  const tree = await (await Repository.open(root)).git(['write-tree'], { env });
  return commitTree(root, tree.trim(), [], message);
}

/** False if the branch has a commit that would be lost. Git itself refuses a branch that is checked out. */
export async function advanceBranch(root: string, branch: string, commit: string): Promise<boolean> {
  const project = await Repository.open(root);
  const tip = await project.commitOf(`refs/heads/${branch}`);
  if (tip === commit) return true;
  if (tip && (await project.git(['rev-list', '--max-count=1', `${commit}..${tip}`]))) return false;
  await project.git(['branch', '--force', branch, commit]).catch((error: Error) => {
    throw new InputError(`${error.message}. Switch to another branch than ${branch}, and run again.`);
  });
  return true;
}
