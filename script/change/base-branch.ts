import { LIMITS } from '../../constants/limits.ts';
import { InputError } from '../base/errors.ts';
import { SETTINGS_FILE } from '../base/settings.ts';
import type { Repository } from './repository.ts';
import { readSettingsFiles } from './settings-files.ts';
import { Snapshot } from './snapshot.ts';

export interface NamedCommit {
  name: string;
  commit: string;
}

const CI_TARGET_VARIABLES = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'SYSTEM_PULLREQUEST_TARGETBRANCH',
  'BITBUCKET_PR_DESTINATION_BRANCH',
  'CHANGE_TARGET',
];
const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

export async function requireCommit(repository: Repository, name: string): Promise<NamedCommit> {
  const commit = await repository.commitOf(name);
  if (commit) return { name, commit };
  const cure = repository.isShallow
    ? 'This clone is shallow: run git fetch --unshallow'
    : 'Check its name, or fetch it';
  throw new InputError(`Unknown revision "${name}". ${cure}.`);
}

/** Branches by their short name. Tags are left out, so one called `main` cannot stand in for the branch. */
async function listBranches(repository: Repository, ...filters: string[]): Promise<Map<string, NamedCommit>> {
  const format = '--format=%(refname:lstrip=2) %(objectname) %(symref:lstrip=2)';
  const rows = await repository.git(['for-each-ref', format, ...filters, 'refs/heads', 'refs/remotes']);
  const columns = rows
    .split('\n')
    .filter(Boolean)
    .map((row) => row.split(' '));
  return new Map(columns.map(([name = '', commit = '', target]) => [name, { name: target || name, commit }]));
}

/** The base when the user names none: CI's target branch, the `base:` setting, or the default branch. */
export async function chooseBase(repository: Repository, head: Snapshot): Promise<NamedCommit> {
  const branches = await listBranches(repository);
  const find = (name: string, source: string): NamedCommit => {
    const branch = branches.get(`origin/${name}`) ?? branches.get(name);
    if (branch) return branch;
    const fetch = `git fetch origin ${name}:refs/remotes/origin/${name}`;
    throw new InputError(`The branch "${name}" (${source}) is not in this clone. Run ${fetch}, or pass --base REV.`);
  };
  const target = CI_TARGET_VARIABLES.map((variable) => process.env[variable]).find(Boolean);
  if (target) return find(target.replace(/^refs\/heads\//, ''), "CI's target");

  const fallback = DEFAULT_BRANCHES.map((name) => branches.get(name)).find(Boolean);
  // The default branch speaks first, so that a change cannot pick a base that hides it.
  const agreed = fallback && (await baseSetting(await Snapshot.of(repository, fallback.commit), fallback.name));
  if (agreed) return find(agreed, 'the base: setting');
  const proposed = await baseSetting(head);
  const branch = proposed ? find(proposed, 'the base: setting') : undefined;
  if (branch && !(fallback && (await hasSameTree(repository, branch.commit, head.revision)))) return branch;
  if (fallback) return fallback;
  throw new InputError(
    `No base branch: there is no main or master. Pass --base REV, or set base: in ${SETTINGS_FILE}.`,
  );
}

async function baseSetting(snapshot: Snapshot, branch?: string): Promise<string | undefined> {
  return (await readSettingsFiles(snapshot, branch)).get(SETTINGS_FILE)?.base;
}

async function hasSameTree(repository: Repository, one: string, other: string): Promise<boolean> {
  const [first, second] = (await repository.git(['rev-parse', `${one}^{tree}`, `${other}^{tree}`])).split('\n');
  return first === second;
}

export async function requireMergeBase(repository: Repository, base: NamedCommit, head: NamedCommit): Promise<string> {
  const mergeBase = (await repository.git(['merge-base', base.commit, head.commit], { accept: [1] })).trim();
  if (mergeBase) return mergeBase;
  const cure = repository.isShallow
    ? 'This clone is shallow: run git fetch --unshallow (in CI, check out with depth 0)'
    : 'Their histories are unrelated: pass another --base';
  throw new InputError(`${base.name} and ${head.name} have no merge base. ${cure}.`);
}

/** Another branch that already holds some of the change's commits, given newest first. */
export async function nearerBase(repository: Repository, commits: string[]): Promise<string | undefined> {
  if (commits.length < 2) return undefined;
  const sharing = await listBranches(repository, `--contains=${commits.at(-1)}`, '--sort=-committerdate');
  const own = [...sharing.values()].filter(({ commit }) => commit === commits[0]).map(({ name }) => name);
  const others = [...sharing.values()].filter(({ name }) => !own.some((mine) => `/${name}`.endsWith(`/${mine}`)));
  const distances = await Promise.all(
    others.slice(0, LIMITS.baseCandidates).map(async ({ name, commit }) => {
      const ahead = Number(await repository.git(['rev-list', '--count', `${commit}..${commits[0]}`]));
      return { name, ahead };
    }),
  );
  return distances.filter(({ ahead }) => ahead > 0).sort((one, other) => one.ahead - other.ahead)[0]?.name;
}
