import { BRANCH_PREFIX } from '../../constants/delivery.ts';
import type { Repository } from '../change/repository.ts';
import type { Run } from '../workflow/run.ts';
import { digest } from '../workflow/state-file.ts';
import { Documents, versionOf } from './documents/files.ts';
import { deliveryOf } from './store.ts';
import type { Basis, Checks, Criterion, Delivery, Design, DesignTask, Prd, Requirement, Sprint } from './types.ts';

export const PHASES = ['prd', 'system-design', 'dev', 'test'] as const;
export type Phase = (typeof PHASES)[number];

/** A delivery held against its documents and its branch as they are now. Staleness is computed, never stored. */
export class Standing {
  readonly documents: Documents;
  readonly prd?: Prd;
  readonly design?: Design;

  private constructor(
    readonly delivery: Delivery,
    root: string,
    /** The tip of the work branch, which the user may have moved. Empty before there is a design. */
    readonly head: string,
  ) {
    this.documents = new Documents(root, delivery.slug);
    this.prd = this.documents.prd;
    this.design = this.documents.design;
  }

  static async of(repository: Repository, delivery: Delivery): Promise<Standing> {
    const built = delivery.sprints.at(-1)?.commit;
    const tip = built && (await repository.commitOf(`refs/heads/${BRANCH_PREFIX}${delivery.slug}`));
    return new Standing(delivery, repository.root, tip ?? built ?? delivery.base ?? '');
  }

  get branch(): string {
    return BRANCH_PREFIX + this.delivery.slug;
  }

  get base(): string {
    return this.delivery.base as string;
  }

  get requirements(): Requirement[] {
    return this.prd?.requirements ?? [];
  }

  get criteria(): Criterion[] {
    return this.requirements.flatMap((requirement) => requirement.criteria);
  }

  get tasks(): DesignTask[] {
    return this.design?.tasks ?? [];
  }

  get requirementBasis(): Basis {
    return Object.fromEntries(this.requirements.map((requirement) => [requirement.id, digest(requirement)]));
  }

  /** The requirements that were added, edited or removed since the design was made. */
  get undesigned(): string[] {
    const [now, then] = [this.requirementBasis, this.delivery.designedFor];
    return Object.keys({ ...now, ...then }).filter((id) => now[id] !== then[id]);
  }

  get versions(): { prd?: string; design?: string } {
    return { prd: versionOf(this.prd?.text), design: versionOf(this.design?.text) };
  }

  get isApproved(): boolean {
    const [{ approved }, { prd, design }] = [this.delivery, this.versions];
    return design !== undefined && approved.prd === prd && approved.design === design;
  }

  /** Moving a task to another sprint does not change it. */
  versionOfTask({ sprint: _, ...task }: DesignTask): string {
    return digest([task, task.requirements.map((id) => this.requirementBasis[id])]);
  }

  /** The last sprint that built the task, in any version. */
  sprintOf(task: DesignTask): Sprint | undefined {
    return this.delivery.sprints.findLast((sprint) => sprint.basis[task.id]);
  }

  get pending(): DesignTask[] {
    return this.tasks.filter((task) => this.sprintOf(task)?.basis[task.id] !== this.versionOfTask(task));
  }

  /** Of the criteria that the PRD still has. */
  get checks(): Checks {
    const all: Checks = Object.assign({}, ...this.delivery.sprints.map((sprint) => sprint.checks));
    return Object.fromEntries(this.criteria.flatMap(({ id }) => (all[id] ? [[id, all[id]]] : [])));
  }

  /** What an evaluation of the whole delivery at a commit holds for. */
  versionAt(commit: string): string {
    return digest([commit, this.requirementBasis]);
  }

  signatureFor(criterion: Criterion): string {
    return digest([criterion, this.head]);
  }

  /** The first phase that has work left. */
  get due(): Phase {
    const { notes, repair } = this.delivery;
    if (!this.prd || notes.prd.length > 0) return 'prd';
    if (!this.isApproved || this.undesigned.length + notes.design.length > 0) return 'system-design';
    return this.pending.length > 0 || repair ? 'dev' : 'test';
  }
}

export function standingOf(run: Run): Promise<Standing> {
  return Standing.of(run.repository, deliveryOf(run));
}
