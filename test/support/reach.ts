// A reach test is a few inline files. `«old→new»` marks an edit, and `[before, after]` gives a file's two
// versions, with null where it does not exist.
import { analyseChange } from '../../script/impact/analysis.ts';
import { createRepository } from './repository.ts';

const EDIT = /«([^»]*?)→([^»]*)»/g;

function versionOf(files, side) {
  const contentOf = (content) => (Array.isArray(content) ? content[side] : content.replace(EDIT, `$${side + 1}`));
  return Object.entries(files).map(([path, content]) => [path, contentOf(content)]);
}

/** A repository with the old versions on main, and the new ones committed on a branch. */
export function repositoryWith(files) {
  const before = versionOf(files, 0).filter(([, content]) => content !== null);
  return createRepository(Object.fromEntries(before)).commit(Object.fromEntries(versionOf(files, 1)));
}

export function changeOf(files, request = {}) {
  return repositoryWith(files).change({ base: 'main', head: 'feature', ...request });
}

export async function impactOf(files, request?) {
  return (await analyseChange(await changeOf(files, request))).impact;
}

/** The handlers reached, sorted. One that is less than certain reads `Orders.cancel (likely)`. */
export async function reachedBy(files, request?) {
  const { entryPoints } = await impactOf(files, request);
  return entryPoints
    .map(({ handler, confidence }) => (confidence === 'certain' ? handler : `${handler} (${confidence})`))
    .sort();
}

export async function labelsReachedBy(files, request?) {
  return (await impactOf(files, request)).entryPoints.flatMap((entry) => entry.labels).sort();
}
