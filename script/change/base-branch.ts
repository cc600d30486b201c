import { InputError } from '../base/errors.ts';
import { SETTINGS_FILE } from '../base/settings.ts';
import type { Repository } from './repository.ts';
import { FETCH_HISTORY, type NamedCommit } from './revisions.ts';
import { readSettingsFiles } from './settings-files.ts';
import { Snapshot } from './snapshot.ts';

interface Branch extends NamedCommit {
  isCheckedOut: boolean;
}

const CI_TARGET_VARIABLES = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'SYSTEM_PULLREQUEST_TARGETBRANCH',
  'BITBUCKET_PR_DESTINATION_BRANCH',
  'CHANGE_TARGET',
];
const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/** Branches by their short name. Tags are left out, so one called `main` cannot stand in for the branch. */
export async function listBranches(repository: Repository, ...filters: string[]): Promise<Map<string, Branch>> {
  const format = '--format=%(refname:lstrip=2) %(objectname) %(symref:lstrip=2) %(HEAD)';
  const listing = await repository.git(['for-each-ref', format, ...filters, 'refs/heads', 'refs/remotes']);
  const rows = listing.split('\n').filter(Boolean);
  return new Map(
    rows.map((row) => {
      const [name = '', commit = '', target, mark] = row.split(' ');
      return [name, { name: target || name, commit, isCheckedOut: mark === '*' }];
    }),
  );
}

/** The base when the user names none: CI's target branch, the `base:` setting, or the default branch. */
export async function chooseBase(repository: Repository, head: Promise<string>): Promise<NamedCommit> {
  const branches = await listBranches(repository);
  const find = (name: string, source: string): NamedCommit => {
    const branch = branches.get(`origin/${name}`) ?? branches.get(name);
    if (branch) return branch;
    const fetch = repository.isShallow ? FETCH_HISTORY : `Run git fetch origin ${name}:refs/remotes/origin/${name}`;
    throw new InputError(`The branch "${name}" (${source}) is not in this clone. ${fetch}, or pass --base REV.`);
  };
  const target = CI_TARGET_VARIABLES.map((variable) => process.env[variable]).find(Boolean);
  if (target) return find(target.replace(/^refs\/heads\//, ''), "CI's target");

  const fallback = DEFAULT_BRANCHES.map((name) => branches.get(name)).find(Boolean);
  // The default branch speaks first, and a change that names itself is not heard: it would hide, and set its own rules.
  const agreed = fallback && (await baseSetting(repository, fallback.commit, fallback.name));
  if (agreed) return find(agreed, 'the base: setting');
  const proposed = await baseSetting(repository, await head);
  if (proposed) {
    const branch = find(proposed, 'the base: setting');
    const isOwnName = branches.get(proposed.replace(/^origin\//, ''))?.isCheckedOut;
    if (!fallback || !(isOwnName || (await hasSameTree(repository, branch.commit, await head)))) return branch;
  }
  if (fallback) return fallback;
  const cure = repository.isShallow ? FETCH_HISTORY : `Pass --base REV, or set base: in ${SETTINGS_FILE}`;
  throw new InputError(`No base branch: there is no main or master. ${cure}.`);
}

async function baseSetting(repository: Repository, revision: string, branch?: string): Promise<string | undefined> {
  return (await readSettingsFiles(await Snapshot.of(repository, revision), branch)).get(SETTINGS_FILE)?.base;
}

async function hasSameTree(repository: Repository, one: string, other: string): Promise<boolean> {
  const [first, second] = (await repository.git(['rev-parse', `${one}^{tree}`, `${other}^{tree}`])).split('\n');
  return first === second;
}
