// Questions about Go syntax that need no name resolution.
import type { SyntaxNode } from '../../syntax.ts';

export function isFunction({ type }: SyntaxNode): boolean {
  return type === 'function_declaration' || type === 'method_declaration' || type === 'func_literal';
}

export function fieldsOf(node: SyntaxNode | undefined, role: string): SyntaxNode[] {
  return node?.children.filter((child) => child.role === role) ?? [];
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.field('arguments')?.children ?? fieldsOf(call, 'operand');
}

/** The call of which the node is the callee, with or without type arguments. */
export function callOf(callee: SyntaxNode): SyntaxNode | undefined {
  const { parent, role } = callee;
  if (role === 'operand' && parent?.type === 'index_expression') return callOf(parent);
  // `F[T](x)` can parse as a conversion.
  const isGeneric =
    role === 'type' && parent?.type === 'generic_type' && parent.parent?.type === 'type_conversion_expression';
  return role === 'function' ? parent : isGeneric ? parent.parent : undefined;
}

/** `a` and `b` of the call `a.b(…)`. */
export function methodCalled(call: SyntaxNode): { receiver?: SyntaxNode; name: string } {
  const callee = call.field('function');
  return { receiver: callee?.field('operand'), name: (callee?.field('field') ?? callee)?.text ?? '' };
}

/** `T` of `*pkg.T[int]`. */
export function typeNameIn(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!type || type.type === 'type_identifier') return type;
  if (type.type === 'qualified_type') return type.field('name');
  return /^(pointer|generic|parenthesized)_type$/.test(type.type) ? typeNameIn(type.children[0]) : undefined;
}

/** One entry for each value in a list of parameters or results. `a, b int` gives two. */
export function slotsOf(list: SyntaxNode | undefined): { name?: SyntaxNode; type?: SyntaxNode }[] {
  if (list?.type !== 'parameter_list') return list ? [{ type: list }] : [];
  return list.children.flatMap((declaration) => {
    const [names, type] = [fieldsOf(declaration, 'name'), declaration.field('type')];
    return names.length > 0 ? names.map((name) => ({ name, type })) : [{ type }];
  });
}

/** The expression that an assignment or declaration gives to a target, and which of its values the target takes. */
export function sourceOf(target: SyntaxNode): { value: SyntaxNode; index: number } | undefined {
  const isListed = target.parent?.type === 'expression_list';
  const statement = isListed ? target.parent?.parent : target.parent;
  const position = (isListed ? (target.parent?.children ?? []) : fieldsOf(statement, 'name')).indexOf(target);
  const right = statement?.field('right') ?? statement?.field('value');
  const values = right?.type === 'expression_list' ? right.children : right ? [right] : [];
  const value = values.length > 1 ? values[position] : values[0];
  return value && { value, index: values.length > 1 ? 0 : position };
}

export function isAssigned({ parent }: SyntaxNode): boolean {
  return parent?.role === 'left' && parent.parent?.type === 'assignment_statement';
}

export function stringValue({ type, text }: SyntaxNode): string | undefined {
  return type.endsWith('string_literal') ? text.slice(1, -1) : undefined;
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}
