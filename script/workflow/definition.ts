import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Workflow } from './types.ts';

export interface Transition {
  /** A step, `done` or `failed`. */
  to: string;
  /** How often this outcome may be taken before the user is asked. */
  rounds?: number;
}

export interface StepDefinition {
  type: 'script' | 'ask' | 'agent' | 'exec' | 'workflow';
  /** For an agent step, in order of precedence: the first that any task returned is the step's. */
  outcomes: Record<string, string | Transition>;
  agent: string;
  template: string;
  tries: number;
  /** For a workflow step, whose outcomes are `passed`, `blocked` and `failed`. */
  workflow: string;
}

/** A state machine together with its code. */
export interface Machine extends Workflow {
  name: string;
  start: string;
  definitions: Record<string, StepDefinition>;
  /** Loads the machine of a workflow step. */
  named(name: string): Promise<Machine>;
}

const HANDLER_METHODS = { script: 'run', ask: 'question', agent: 'gate', exec: 'execute', workflow: 'request' };

export function isEnd(target: string): target is 'done' | 'failed' {
  return target === 'done' || target === 'failed';
}

export function transitionOf(step: StepDefinition, outcome: string): Transition {
  const target = step.outcomes[outcome];
  if (!target) throw new Error(`The outcome "${outcome}" is not one of ${Object.keys(step.outcomes).join(', ')}.`);
  return typeof target === 'string' ? { to: target } : target;
}

/** The definitions ship with Ripplegate, so a fault here is a bug and no InputError. */
export function loadMachine(file: string, workflow: Workflow, named: Machine['named']): Machine {
  const { name, start, steps } = parse(readFileSync(file, 'utf8'));
  const machine: Machine = { ...workflow, name, start, definitions: steps, named };
  const faults = Object.entries(machine.definitions).flatMap(([step, definition]) =>
    faultsOf(machine, step, definition).map((fault) => `${step}: ${fault}`),
  );
  if (!machine.definitions[start]) faults.push(`there is no step ${start} to start with`);
  if (faults.length > 0) throw new Error(`${file} is not valid. ${faults.join('; ')}`);
  return machine;
}

function faultsOf(machine: Machine, name: string, step: StepDefinition): string[] {
  const faults = Object.keys(step.outcomes)
    .map((outcome) => transitionOf(step, outcome).to)
    .filter((target) => !isEnd(target) && !machine.definitions[target])
    .map((target) => `there is no step ${target}`);
  if (!(HANDLER_METHODS[step.type] in (machine.steps[name] ?? {}))) faults.push(`no code for a ${step.type} step`);
  if (
    step.type === 'agent' &&
    !(step.agent && step.template && step.tries && step.outcomes.failed && step.outcomes.empty)
  ) {
    faults.push('an agent step needs agent, template, tries, and the outcomes failed and empty');
  }
  return faults;
}
