// The annotations that a project names under `entryPoints:` in its settings.
import type { Analyser, EntryFact } from '../../analyser.ts';
import { type Annotation, allAnnotationsOf } from '../../languages/java/annotations.ts';
import { hierarchyOf, isVirtual, overriddenBy } from '../../languages/java/members.ts';
import type { JavaMethod } from '../../languages/java/method.ts';
import { simpleName } from '../../languages/java/unit.ts';
import { entryMethods } from '../services/entry-methods.ts';

function isCalled({ name, type }: Annotation, wanted: string): boolean {
  if (name !== simpleName(wanted)) return false;
  return name === wanted || type.name === name || `.${type.name}`.endsWith(`.${wanted}`);
}

function declaredFacts(method: JavaMethod): EntryFact[] {
  const declared = method.file.codebase.settings.list('entryPoints', method.file.path);
  if (declared.length === 0) return [];
  const isExposed = isVirtual(method) && method.has('public');
  const bearers = [method, ...overriddenBy(method), ...(isExposed ? hierarchyOf(method.cls) : [])];
  const annotations = bearers.flatMap(allAnnotationsOf);
  return declared.flatMap(({ annotation: wanted, kind }) =>
    annotations
      .filter((annotation) => isCalled(annotation, wanted))
      .map((annotation) => ({ kind, labels: annotation.strings('value', 'name').filter(Boolean) })),
  );
}

export const declaredEntryPoints: Analyser = { entryPoints: entryMethods(declaredFacts) };
