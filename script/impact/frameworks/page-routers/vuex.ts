// A Vuex action is called by its name, as in `dispatch('user/login')`.
import type { Link } from '../../analyser.ts';
import { linkTo } from '../../languages/typescript/effects.ts';
import { memberName, nameText } from '../../languages/typescript/nodes.ts';
import { dependsOn } from '../../languages/typescript/projects.ts';
import { stemOf } from '../../languages/typescript/shapes.ts';
import { rootOf, scriptsWith } from '../../languages/typescript/tree.ts';
import type { Unit } from '../../languages/typescript/unit.ts';
import type { SyntaxNode } from '../../syntax.ts';

export function claimAction(member: SyntaxNode): string | undefined {
  const table = member.parent?.type === 'object' ? member.parent.parent : undefined;
  if ((table?.field('name') ?? table?.field('key'))?.text !== 'actions') return undefined;
  const name = memberName(member);
  return name && dependsOn(member.file, 'vuex') && !member.file.text.includes('defineStore')
    ? nameText(name)
    : undefined;
}

export function actionLinks({ node, name, file }: Unit): Link[] {
  if (!claimAction(node) || !/^\w+$/.test(name)) return [];
  const mention = new RegExp(`['"\`](${stemOf(node).replace(/\W/g, '.')}/)?${name}['"\`]`, 'g');
  return scriptsWith(file.codebase, name, /dispatch|mapActions/).flatMap((other) =>
    [...other.text.matchAll(mention)].flatMap(({ index }) =>
      linkTo(rootOf(other).at(index), { link: 'call', confidence: 'likely' }),
    ),
  );
}
