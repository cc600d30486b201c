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
  const config = ADD_CONFIG.flatMap((setting) => ['-c', setting]);
  await repository.git([...config, 'add', '--all', '--verbose'], { env });
  return (await repository.git([...config, 'write-tree'], { env })).trim();
}
