import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { START_AGAIN } from './run.ts';
import { namesIn, objectsFolder } from './store.ts';

const UNREADABLE = /^git .*([\da-f]{40}|object|inflate)/s;

/** Git never writes again an object that it already has, so a damaged one would fail every later run. */
async function removeDamaged(objects: string): Promise<void> {
  const { inflateSync } = await import('node:zlib');
  for (const folder of namesIn(objects).filter((name) => /^[\da-f]{2}$/.test(name))) {
    for (const name of namesIn(join(objects, folder)).filter((each) => /^[\da-f]+$/.test(each))) {
      const bytes = readFileSync(join(objects, folder, name));
      try {
        inflateSync(bytes);
      } catch {
        rmSync(join(objects, folder, name), { force: true });
      }
    }
  }
}

/** Passes an error on. If git could not read an object, the store's own are checked first. */
export async function blameObjects(store: string, error: unknown): Promise<never> {
  if (!(error instanceof InputError && UNREADABLE.test(error.message))) throw error;
  await removeDamaged(objectsFolder(store));
  throw new InputError(
    `${error.message.split('\n', 1)[0]} The run's copy of uncommitted work may be damaged. ${START_AGAIN}.`,
  );
}
