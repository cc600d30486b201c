// What runs or reads a definition without naming it: Python itself, and the libraries that a class inherits from.

import type { Link } from '../../analyser.ts';
import type { SyntaxNode } from '../../syntax.ts';
import type { Definition } from '../shared/definition.ts';
import type { Use } from '../shared/uses.ts';
import { RELATION } from './calls.ts';
import { familyOf, hasDecorator, libraryBasesOf, membersNamed } from './classes.ts';
import { referentsOfExpression } from './members.ts';
import { decoratorsOf, isInHint, lastName, receiverOf } from './nodes.ts';
import { definitionOf } from './scopes.ts';
import { callersOf } from './uses.ts';

/** Library classes that neither call a subclass's methods nor read its fields as a whole. */
const INERT_BASE =
  /\b(object|ABC|Generic|Protocol|\w*Enum|\w*Flag|\w*Exception|\w*Error|BaseSettings|str|int|dict|list)$/;
/** Library classes for records. Their own hooks are few, so another method with no caller is simply unused. */
const RECORD_BASE = /Model$|Base(\(\))?$|_base\(\)$|Document$|User(Mixin)?$|TypedDict$|NamedTuple$/;
const RECORD_HOOK = /^(save|delete|clean\w*|model_post_init|get_id|is_active|is_authenticated)$/;
const HOOK_DECORATOR = /validat|serializ|computed_field|^(pre|post)_(load|dump)$|^declared_attr$/;
const MUTATOR = /^(append|extend|insert|update|add|setdefault|remove|pop)$/;

/** True if a library builds, checks or calls objects of the class from its members. */
export function isManaged(type: Definition): boolean {
  return libraryBasesOf(type).some((name) => !INERT_BASE.test(name));
}

function isHook(member: Definition, owner: Definition, uses: Use[]): boolean {
  const { kind, name } = member;
  if (/^__\w+__$/.test(name) && kind === 'method') return !/^__(init|new|post_init)__$/.test(name);
  if (hasDecorator(member, HOOK_DECORATOR)) return true;
  const managed = familyOf(owner).filter(isManaged);
  // A class that a setting names by its path is called by the framework that reads the setting.
  const isNamedInSetting = (): boolean => callersOf(owner).some(({ node }) => node.type === 'string');
  if (managed.length === 0 && kind === 'method') return uses.length === 0 && isNamedInSetting();
  if (managed.length === 0) return hasDecorator(owner, /^(dataclass|define)$/) && uses.length === 0;
  if (kind !== 'method') return !name.startsWith('_') || name.startsWith('__');
  const extendsLibrary = member.node.text.includes(`).${name}(`) && membersNamed(name, owner, owner).length === 0;
  const isRecord = managed.flatMap(libraryBasesOf).every((base) => RECORD_BASE.test(base) || INERT_BASE.test(base));
  if (isRecord) return RECORD_HOOK.test(name) && uses.length === 0;
  const isCalled = uses.some(({ to, confidence }) => confidence !== 'possible' && to.name !== name);
  return (extendsLibrary && /\bsuper\(/.test(member.node.text)) || (!isCalled && !name.startsWith('_'));
}

/** A member that is used wherever its class is. The use stands at the member's own name. */
export function implicitUses(member: Definition, uses: Use[]): Use[] {
  const owner = member.parent;
  if (owner?.kind !== 'type') return [];
  const isOptions = /^(Meta|Config)$/.test(owner.name) || /^(Meta|Config)$/.test(member.name);
  if (!isOptions && (member.kind === 'type' || !isHook(member, owner, uses))) return [];
  const confidence = /^__(repr|str|hash|eq)__$/.test(member.name) ? 'possible' : 'likely';
  const link = member.kind === 'method' ? 'call' : 'field';
  const types = member.receivers?.filter((type) => familyOf(type).every((heir) => member.receivers?.includes(heir)));
  return (types ?? [owner]).map((to) => ({ node: member.nameNode, to, link, confidence }));
}

/** A hint changes nothing at run time, unless a library reads it: in a model's field, or in a decorated function. */
export function isEffective({ node, to }: Use, used: Definition): boolean {
  if (used.kind !== 'type') return true;
  // A row that points at another does not take on its columns.
  if (to.kind === 'field' && RELATION.test(lastName(to.nameNode.parent?.field('right')))) return false;
  const member = node.role === 'object' ? membersNamed(lastName(node.parent), used)[0] : undefined;
  if (member?.kind === 'method') return hasDecorator(member, /^classmethod$/);
  if (!isInHint(node)) return true;
  if (to.kind === 'field') return !!to.parent && (isManaged(to.parent) || hasDecorator(to.parent, /^dataclass$/));
  const isInSignature = node.above(({ role }) => role === 'body' || role === 'parameters' || role === 'return_type');
  const isLibraryDecorator = (decorator: SyntaxNode): boolean => decorator.type === 'call' && !!receiverOf(decorator);
  return to.kind === 'variable' || (isInSignature?.role !== 'body' && decoratorsOf(to.node).some(isLibraryDecorator));
}

/** A statement at the top of a module affects what it guards, and the variable that it fills. */
export function linksFromStatement(statement: Definition, isChanged: boolean): Link[] {
  const expression = statement.node.type === 'expression_statement' ? statement.node.children[0] : undefined;
  const isMutation = expression?.type === 'call' && MUTATOR.test(lastName(expression));
  const target = isMutation ? receiverOf(expression) : expression?.field('left')?.children[0];
  const filled = target ? referentsOfExpression(target).flatMap((referent) => definitionOf(referent) ?? []) : [];
  const guarded = isChanged || statement.node.type !== 'if_statement' ? statement.inner : [];
  return [...guarded, ...filled].map((to) => ({ to, link: 'field', confidence: 'likely' }));
}
