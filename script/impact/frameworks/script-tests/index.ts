// Tests that are written with `describe`, `it` and `test`: Vitest, Jest, Mocha, Playwright and Node's own runner.
import type { Analyser, Declaration } from '../../analyser.ts';
import { classOf, runTimeUsesOf } from '../../languages/typescript/classes.ts';
import { effectsOfUnit } from '../../languages/typescript/effects.ts';
import { asUnit, type Claims } from '../../languages/typescript/framework.ts';
import { resolveModule } from '../../languages/typescript/modules.ts';
import { argumentsOf, chainStart, isFunction } from '../../languages/typescript/nodes.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { unitAt, unitsIn } from '../../languages/typescript/units.ts';
import type { SourceFile } from '../../source-file.ts';
import type { SyntaxNode } from '../../syntax.ts';
import { wordPattern } from '../../word-search.ts';
import { requestsTo } from '../http-clients/index.ts';
import { commandsFor } from './commands.ts';

const BLOCK = /^(describe|suite|context|it|test|(before|after)(Each|All)?)$/;

function claim(call: SyntaxNode): string | undefined {
  if (call.type !== 'call_expression' || !BLOCK.test(chainStart(call).text)) return undefined;
  if (!call.file.isTest || !argumentsOf(call).some(isFunction)) return undefined;
  const [title] = argumentsOf(call);
  return /string$/.test(title?.type ?? '') ? title?.text.slice(1, -1) : isFunction(title) ? '' : title?.text;
}

function isTest(unit: Unit): boolean {
  return (
    unit.kind === 'wiring' && unit.file.isTest && /^(it|test)\b(?!\.(describe|before|after|step))/.test(unit.node.text)
  );
}

function testsWithin(scope: Unit | undefined, file: SourceFile): Unit[] {
  const isInside = ({ node }: Unit): boolean =>
    !scope || (scope.node.start <= node.start && node.end <= scope.node.end);
  return unitsIn(file).filter((unit) => isTest(unit) && isInside(unit));
}

function testUsers(declaration: Declaration): Declaration[] {
  const unit = asUnit(declaration);
  // A hook sets up the tests of its suite.
  if (unit?.file.isTest && unit.kind === 'wiring') return testsWithin(unit.name ? unit : unit.parent, unit.file);
  const owner = unit?.name === 'constructor' ? classOf(unit) : undefined;
  const uses = [
    ...(unit && unit.kind !== 'type' ? effectsOfUnit(unit, 'test') : []),
    ...requestsTo(declaration, 'test'),
  ];
  return uses
    .flatMap(({ node, confidence }) => (confidence === 'possible' ? [] : node))
    .concat(owner ? runTimeUsesOf(owner, 'test') : [])
    .flatMap((node) => (node.file.isTest && unitAt(node)) || []);
}

function testName(declaration: Declaration): string | undefined {
  const test = asUnit(declaration);
  if (!test || !isTest(test)) return undefined;
  const titles: string[] = [];
  for (let unit: Unit | undefined = test; unit; unit = unit.parent)
    if (unit.kind === 'wiring') titles.unshift(unit.name);
  return titles.join(' > ');
}

function isMockedIn(test: SourceFile, { file, owner }: Declaration): boolean {
  const modules = [...test.text.matchAll(/\b(?:vi|jest)\.mock\(\s*['"]([^'"]+)['"]/g)];
  const keepsOriginal = /importOriginal|(import|require)Actual/.test(test.text);
  if (!keepsOriginal && modules.some(([, specifier]) => resolveModule(test, specifier as string) === file)) return true;
  return !!owner && /^\w+$/.test(owner) && new RegExp(`provide:\\s*${wordPattern(owner)},\\s*useValue`).test(test.text);
}

export const scriptTests: Analyser & Claims = {
  claim,
  testUsers,
  testName,
  isMockedIn,
  testCommands: (tests) => commandsFor(tests.filter(asUnit).map(({ file }) => file)),
};
