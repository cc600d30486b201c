import { OPENING_NAME } from '../../../../constants/scripts.ts';
import { oncePer } from '../../../base/collections.ts';
import type { Safeguard } from '../../gate-facts.ts';
import { decoratorName } from '../../languages/typescript/classes.ts';
import { guardBy, isNamedAsGuard } from '../../languages/typescript/guards.ts';
import { argumentsOf, calleeOf, decoratorsOf, propertyIn } from '../../languages/typescript/nodes.ts';
import { occurrencesIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { settingsFor, shareApplication } from './application.ts';
import { routesOf } from './routes.ts';

const globalGuardsFor = oncePer((file: SourceFile): Safeguard[] => {
  const provided = scriptsWith(file.codebase, 'APP_GUARD')
    .filter((other) => shareApplication(file, other))
    .flatMap((other) => occurrencesIn(other, 'APP_GUARD'))
    .flatMap(({ parent }) => ['useClass', 'useExisting'].flatMap((key) => propertyIn(parent?.parent, key) ?? []));
  const created = settingsFor(file, 'useGlobalGuards').flatMap(argumentsOf);
  return [...provided, ...created.map((guard) => calleeOf(guard) ?? guard)].flatMap((guard) =>
    guardBy('global guard', guard),
  );
});

function safeguardsBy(decorator: SyntaxNode): Safeguard[] {
  const name = decoratorName(decorator);
  const expression = decorator.children[0] as SyntaxNode;
  if (name === 'UseGuards') return argumentsOf(expression).flatMap((guard) => guardBy('@UseGuards', guard));
  const [own] = guardBy('decorator', expression);
  if (!own) return [];
  if (name === 'Transactional') return [{ ...own, kind: 'transaction', name: '@Transactional', terms: '' }];
  if (OPENING_NAME.test(name)) return [{ ...own, name: `@${name}`, terms: '', opens: true }];
  return isNamedAsGuard(expression) ? [own] : [];
}

export function safeguardsOf(unit: Unit): Safeguard[] {
  if (!unit.isMethod || !unit.file.text.includes('@nestjs/')) return [];
  const own = [unit.node, unit.parent?.node].flatMap((node) => (node ? decoratorsOf(node) : [])).flatMap(safeguardsBy);
  return routesOf(unit).length > 0 ? [...own, ...globalGuardsFor(unit.file)] : own;
}
