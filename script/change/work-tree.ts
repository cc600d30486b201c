import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { temporaryDirectory } from '../base/temporary.ts';
import type { Repository } from './repository.ts';

const ADD_CONFIG = ['core.safecrlf=false', 'core.splitIndex=false', 'core.ignoreStat=false'];

/** The tree that committing everything now would give. The index and the repository stay as they are. */
export async function writeWorkTree(repository: Repository): Promise<string> {
  if (repository.isBare) throw new InputError(`${repository.root} has no work tree. Name a commit with --head REV.`);
  repository.useScratchObjects();
  const index = join(repository.gitDirectory, 'index');
  const env = { GIT_INDEX_FILE: join(temporaryDirectory(), 'index') };
  // Git compares the index's own time with the files' to notice an edit made within the same second.
  if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
  else if (await repository.commitOf('HEAD')) await repository.git(['read-tree', 'HEAD'], { env });
  const config = [...ADD_CONFIG, ...(await filtersOff(repository))].flatMap((setting) => ['-c', setting]);
  await repository.git([...config, 'add', '--all'], { env }).catch((error: Error) => {
    throw new InputError(`${error.message}. Mend or ignore that path, or name a commit with --head REV.`);
  });
  return (await repository.git([...config, 'write-tree'], { env })).trim();
}

/**
 * A change's .gitattributes could pick any configured filter, which would run a program and rewrite what is analysed.
 * Git LFS stays on, or its files would seem changed whenever they are touched.
 */
async function filtersOff(repository: Repository): Promise<string[]> {
  const keys = await repository.git(['config', '--name-only', '--get-regexp', '^filter\\.'], { accept: [1] });
  return keys
    .split('\n')
    .filter((key) => key && !key.startsWith('filter.lfs.'))
    .map((key) => `${key}=`);
}
