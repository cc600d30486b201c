import { LIMITS } from '../../constants/limits.ts';
import { listBranches } from './base-branch.ts';
import type { Repository } from './repository.ts';

/** Another branch that already holds some of the change's commits, which are given newest first. */
export async function nearerBase(repository: Repository, commits: string[]): Promise<string | undefined> {
  if (commits.length < 2) return undefined;
  const sharing = [
    ...(await listBranches(repository, `--contains=${commits.at(-1)}`, '--sort=-committerdate')).values(),
  ];
  const own = sharing.filter(({ commit }) => commit === commits[0]).map(({ name }) => name);
  // An earlier push of the change's own branch is no base.
  const others = sharing.filter(({ name }) => !own.some((mine) => `/${name}`.endsWith(`/${mine}`)));
  const distances = await Promise.all(
    others.slice(0, LIMITS.baseCandidates).map(async ({ name, commit }) => {
      const ahead = Number(await repository.git(['rev-list', '--count', `${commit}..${commits[0]}`]));
      return { name, ahead };
    }),
  );
  return distances.filter(({ ahead }) => ahead > 0).sort((one, other) => one.ahead - other.ahead)[0]?.name;
}
