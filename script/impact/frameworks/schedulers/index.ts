// Functions that are handed to a scheduler. Projects often write their own, so the call is known by its name.

import type { Declaration, EntryFact, Link } from '../../analyser.ts';
import { typeOf } from '../../languages/go/expressions.ts';
import { goFileOf, isGo } from '../../languages/go/file.ts';
import { memberOf } from '../../languages/go/members.ts';
import { argumentsOf } from '../../languages/go/nodes.ts';
import { GO_FILES } from '../../languages/go/packages.ts';
import { handoversOf as goHandoversOf } from '../../languages/go/uses.ts';
import { isProperty } from '../../languages/python/classes.ts';
import { isPython } from '../../languages/python/module.ts';
import { decoratorsOf } from '../../languages/python/nodes.ts';
import { handoversOf as pythonHandoversOf } from '../../languages/python/uses.ts';
import type { Definition } from '../../languages/shared/definition.ts';
import type { Use, Wiring } from '../../languages/shared/uses.ts';
import type { SyntaxNode } from '../../syntax.ts';

const SCHEDULES =
  /schedul|cron|periodic|(^|[._])every\b|add_?(job|task)by|add_?job$|\.AddFunc$|\.NewTask$|\bjobs?\.(register|add)|\btask\.Register$/i;
/** Matches the text of any file with such a call. */
const MAY_SCHEDULE = /schedul|cron|periodic|every|job|task|addfunc/i;
/** The parts of a call that may lie between it and an argument. */
const ARGUMENT = /^(argument_list|keyword_argument)$/;

interface Language {
  owns(declaration: Declaration): declaration is Definition;
  handoversOf(definition: Definition, taker: RegExp): Use[];
  decoratorsOf?(node: SyntaxNode): SyntaxNode[];
  /** The arguments that are objects on which a scheduler would call the method. */
  objectsWith?(method: Definition): SyntaxNode[];
}

function schedulingCallAround({ parent }: SyntaxNode): SyntaxNode | undefined {
  let node = parent;
  if (!node || !ARGUMENT.test(node.type)) return undefined;
  while (node && ARGUMENT.test(node.type)) node = node.parent;
  return node && SCHEDULES.test(calleeOf(node)) ? node : undefined;
}

function calleeOf(call: SyntaxNode): string {
  return (call.field('function') ?? call).text.replace(/\([^()]*\)/g, '');
}

function labelsOf(call: SyntaxNode): string[] {
  const text = call.field('arguments')?.children.find(({ type }) => type.includes('string'))?.text;
  return text ? [text.slice(1, -1)] : [];
}

function scheduling({ owns, handoversOf, decoratorsOf, objectsWith }: Language): Wiring {
  const isJob = (declaration: Declaration): declaration is Definition =>
    owns(declaration) && /^(function|method|closure)$/.test(declaration.kind);
  return {
    entryPoints(declaration): EntryFact[] {
      if (!isJob(declaration)) return [];
      const decorators = decoratorsOf?.(declaration.node).filter((each) => SCHEDULES.test(calleeOf(each))) ?? [];
      const named = handoversOf(declaration, MAY_SCHEDULE).flatMap(({ node, confidence }) =>
        confidence === 'possible' ? [] : [node],
      );
      const calls = [...named, ...(objectsWith?.(declaration) ?? [])].flatMap(
        (node) => schedulingCallAround(node) ?? [],
      );
      return [...decorators, ...calls].map((call) => ({
        kind: 'schedule',
        labels: labelsOf(call),
        confidence: 'likely',
      }));
    },
    rewire({ node }, used): Link[] | undefined {
      const isScheduled =
        isJob(used) &&
        (node === used.nameNode && used.kind === 'method' ? objectsWith?.(used).length : schedulingCallAround(node));
      return isScheduled ? [] : undefined;
    },
  };
}

export const pythonSchedulers = scheduling({
  owns: (declaration): declaration is Definition => isPython(declaration) && !isProperty(declaration),
  handoversOf: pythonHandoversOf,
  decoratorsOf,
});
/** A cron library takes an object for its `Run` method. */
function goJobObjects(method: Definition): SyntaxNode[] {
  if (method.name !== 'Run') return [];
  return method.file.codebase.search(GO_FILES, 'AddJob').flatMap((file) => {
    const source = goFileOf(file);
    const calls = source.offsetsOf('AddJob').flatMap((offset) => source.root.at(offset).parent?.parent ?? []);
    return calls.flatMap(argumentsOf).filter((job) => memberOf(typeOf(job), 'Run')?.definitions.includes(method));
  });
}

export const goSchedulers = scheduling({ owns: isGo, handoversOf: goHandoversOf, objectsWith: goJobObjects });
