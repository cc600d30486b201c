// Types as they are written.
import type { SyntaxNode } from '../../../impact/syntax.ts';
import { alternativesIn, type Offer, type Parameter, supertypeOffer, type TypeParameter } from '../dialect.ts';

export const typeIn = (node: SyntaxNode, role: string): string[] | undefined =>
  alternativesIn(node.field(role)?.children[0]?.text);

export function parameterOf(node: SyntaxNode): Parameter {
  const pattern = node.field('pattern') ?? node;
  const isRest = pattern.type === 'rest_pattern';
  const isOptional = isRest || node.type === 'optional_parameter' || !!node.field('value');
  return { name: pattern.text, type: typeIn(node, 'type'), isOptional, isRest };
}

/** Also true for an object type that only gains optional properties. */
export function accepts(wider: string, type: string): boolean {
  if (/^(any|unknown)$/.test(wider) || wider === `readonly${type}`) return true;
  if (wider === 'string' ? type.startsWith("'") : wider === 'number' && /^\d/.test(type)) return true;
  if (!wider.startsWith('{') || !type.startsWith('{')) return false;
  const [now = [], old = []] = [wider, type].map((text) => text.slice(1, -1).split(/[;,]/).filter(Boolean));
  const isKept = (property: string): boolean => now.includes(property) || now.includes(property.replace(':', '?:'));
  return old.every(isKept) && now.every((property) => old.includes(property) || /^\w+\?/.test(property));
}

export function typeParametersOf(declaration: SyntaxNode): TypeParameter[] | undefined {
  return declaration.field('type_parameters')?.children.map((node) => ({
    name: node.field('name')?.text ?? '',
    bound: typeIn(node, 'constraint'),
    fallback: typeIn(node, 'value')?.join('|'),
  }));
}

/** An interface demands whatever it extends. */
export function supertypesOf(declaration: SyntaxNode, owner: Offer): Offer[] {
  const ofInterface = declaration.child('extends_type_clause');
  const ofClass = declaration.child('class_heritage')?.child('extends_clause');
  if (ofClass) return [supertypeOffer(owner, ofClass.text.replace(/^extends\s*/, ''))];
  return ofInterface?.children.map(({ text }) => ({ ...supertypeOffer(owner, text), isDemanded: true })) ?? [];
}
