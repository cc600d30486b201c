// A Passport strategy runs where `passport.authenticate` names it.
import type { Link } from '../../analyser.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { stringsOf, valuesOf } from '../../languages/typescript/evaluate.ts';
import { argumentsOf, calledName, receiverOf } from '../../languages/typescript/nodes.ts';
import { methodCallsIn, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import { librariesIn } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';

/** The name under which `passport.use` installs a strategy, if it can be told. */
function strategyName(call: SyntaxNode): string | undefined {
  const [first] = argumentsOf(call);
  const [library] = librariesIn(valuesOf(first), /^passport-/);
  return stringsOf(first)[0] ?? /^passport-([a-z]+)/.exec(library?.path ?? '')?.[1];
}

export function claimStrategy(call: SyntaxNode): string | undefined {
  const isInstalled =
    call.type === 'call_expression' && calledName(call) === 'use' && receiverOf(call)?.text === 'passport';
  return isInstalled ? `passport ${strategyName(call) ?? 'strategy'}` : undefined;
}

export function strategyLinks({ node, name, file }: Unit): Link[] {
  const strategy = strategyName(node);
  const mayName = (names: string[]): boolean =>
    !strategy || names.length === 0 || names.some((each) => each.replace(/\d+$/, '') === strategy.replace(/\d+$/, ''));
  return scriptsWith(file.codebase, 'passport', /\.auth(enticate|orize)\(/)
    .flatMap((other) => ['authenticate', 'authorize'].flatMap((method) => methodCallsIn(other, method)))
    .filter((call) => mayName(stringsOf(argumentsOf(call)[0])))
    .flatMap((call) => linkTo(call, { link: 'aspect', confidence: 'likely', through: name }));
}
