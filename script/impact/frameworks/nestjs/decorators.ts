import { decoratorName } from '../../languages/typescript/classes.ts';
import { stringsIn, valuesOf } from '../../languages/typescript/evaluate.ts';
import { valuesOfMember } from '../../languages/typescript/members.ts';
import { argumentsOf, calleeOf, decoratorsOf } from '../../languages/typescript/nodes.ts';
import { librariesIn } from '../../languages/typescript/value.ts';
import type { SyntaxNode } from '../../syntax.ts';

interface Decorator {
  name: string;
  arguments: SyntaxNode[];
}

/** The decorators that come from a Nest package, under the names that it gives them. */
export function nestDecorators(node: SyntaxNode | undefined, wanted: RegExp): Decorator[] {
  return (node ? decoratorsOf(node) : []).flatMap((decorator) => {
    const call = decorator.children[0] as SyntaxNode;
    if (!wanted.test(decoratorName(decorator)) && !node?.file.text.includes(` as ${decoratorName(decorator)}`))
      return [];
    const [library] = librariesIn(valuesOf(calleeOf(call) ?? call), /nest/);
    const name = library?.path.split('.').at(-1) ?? '';
    return wanted.test(name) ? { name, arguments: argumentsOf(call) } : [];
  });
}

/** The strings of an argument that is a string, a list of them, or options that hold them under `key`. */
export function optionOf(argument: SyntaxNode | undefined, key: string): string[] {
  const values = valuesOf(argument);
  return stringsIn([...values, ...valuesOfMember(values, key)]);
}
