// The differences between two versions of a route's contract that a client can notice.
import type { Severity } from '../../base/results.ts';
import type { RouteContract, Shape, WireField } from '../../impact/gate-facts.ts';

type Part = 'parameters' | 'body' | 'response';

export interface WireBreak {
  part: Part;
  kind: 'removed' | 'renamed' | 'required' | 'retyped';
  severity: Severity;
  /** The names that lead to the field; none for a whole body or response. */
  path: string[];
  /** The new name, or the two types. */
  detail: string;
  /** In head if it is there, else in base. */
  field?: WireField;
}

export const isConstant = (field?: WireField): boolean => field?.shape.type === 'constant';

export function wireBreaks(before: RouteContract, after: RouteContract): WireBreak[] {
  const shapeOf = (contract: RouteContract, part: Part): Shape | undefined =>
    part === 'parameters' ? contract.parameters && { fields: () => contract.parameters ?? [] } : contract[part];
  const breaks = (['parameters', 'body', 'response'] as const).flatMap((part) => {
    const [old, current] = [shapeOf(before, part), shapeOf(after, part)];
    return old && current && old.type !== 'nothing' && old.type !== 'view'
      ? new Comparison(part).ofShapes(old, current, [])
      : [];
  });
  if (after.needsBody && before.needsBody === false)
    breaks.push({ part: 'body', kind: 'required', severity: 'high', path: [], detail: '' });
  if (before.needsBody && after.needsBody === false && !after.body) {
    // Clients still send the body, so values that are now read from the query arrive empty.
    const hasMoved = (after.parameters?.length ?? 0) > (before.parameters?.length ?? 0);
    breaks.push({ part: 'body', kind: 'removed', severity: hasMoved ? 'high' : 'medium', path: [], detail: '' });
  }
  // What is read from the raw request may be the very same parameter.
  const isUnsure = ({ part, kind, field }: WireBreak): boolean =>
    part !== 'response' &&
    !isConstant(field) &&
    !!(kind === 'removed' ? after.hasUnseenParameters : kind === 'required' && before.hasUnseenParameters);
  return breaks.map((each) =>
    isUnsure(each) ? { ...each, severity: each.severity === 'high' ? 'medium' : 'low' } : each,
  );
}

class Comparison {
  private readonly compared = new Set<string>();

  constructor(private readonly part: Part) {}

  ofShapes(old: Shape, current: Shape, path: string[], field?: WireField): WireBreak[] {
    if (old.type && current.type && old.type !== current.type) {
      const [from, to] = this.part === 'response' ? [current.type, old.type] : [old.type, current.type];
      // Every integer is a number, and any plain value of a request can be read as text.
      const isText = to === 'string' && this.part !== 'response' && from !== 'list' && from !== 'object';
      if (isText || (from === 'integer' && to === 'number')) return [];
      const severity = this.part === 'parameters' ? 'medium' : 'high';
      return [{ part: this.part, kind: 'retyped', severity, path, detail: `${old.type} → ${current.type}`, field }];
    }
    const pair = `${old.id} ${current.id}`;
    if (!old.fields || !current.fields || old.type !== current.type || this.compared.has(pair)) return [];
    if (old.id && current.id) this.compared.add(pair);
    return this.ofFields(old.fields(), current.fields(), path);
  }

  private ofFields(old: WireField[], current: WireField[], path: string[]): WireBreak[] {
    const isRequest = this.part !== 'response';
    const named = (fields: WireField[], { name }: WireField): WireField | undefined =>
      fields.find((field) => field.name === name);
    const [removed, added] = [old.filter((each) => !named(current, each)), current.filter((each) => !named(old, each))];
    const breakAt = (field: WireField, kind: WireBreak['kind'], severity: Severity = 'high'): WireBreak => ({
      part: this.part,
      kind,
      severity,
      path: [...path, field.name],
      detail: '',
      field,
    });
    if (old.some(isConstant)) {
      return removed.map((field) => {
        const heir = added.find((each) => current.indexOf(each) === old.indexOf(field));
        // A client that is sent a value no more still understands all that it gets.
        if (!heir) return breakAt(field, 'removed', isRequest ? 'high' : 'medium');
        return { ...breakAt(field, 'renamed'), detail: heir.name, field: heir };
      });
    }
    const [gone, successor] = [removed[0], added[0]];
    const isRename = removed.length === 1 && added.length === 1 && gone?.shape.type === successor?.shape.type;
    const differences =
      isRename && gone && successor
        ? [{ ...breakAt(gone, 'renamed'), detail: successor.name, field: successor }]
        : [
            // A request that still sends the field goes through, and only loses its effect.
            ...removed.map((field) => breakAt(field, 'removed', isRequest ? 'medium' : 'high')),
            ...added.filter((field) => isRequest && field.required).map((field) => breakAt(field, 'required')),
          ];
    const inKept = current.flatMap((field) => {
      const earlier = named(old, field);
      if (!earlier) return [];
      const demanded = isRequest && field.required && !earlier.required ? [breakAt(field, 'required')] : [];
      return [...demanded, ...this.ofShapes(earlier.shape, field.shape, [...path, field.name], field)];
    });
    return [...differences, ...inKept];
  }
}
