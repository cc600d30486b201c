// Adding to a test file is free. Whatever was in it before must still be there, word for word.
import { DELIVERY_LIMITS } from '../../../constants/delivery.ts';
import { TEST_PATH } from '../../../constants/sources.ts';
import { clip } from '../../base/clip.ts';
import { splitLines, squeezed } from '../../base/lines.ts';
import { isSecretFile, maskCredentials } from '../../base/masking.ts';
import type { Change } from '../../change/change.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import type { SyntaxNode } from '../../impact/syntax.ts';
import type { Waiver } from '../types.ts';
import { dialectOf, treeOf, versionsIn } from './syntax.ts';

const IMPORT = /^(import_\w+|future_import_statement|package_\w+)$/;
const REQUIRE = /^(const|let|var)\b[^=]*=\s*require\(/;

interface Part {
  name?: string;
  text: string;
}

/** The body of a class or of a `describe`, whose members count one by one. */
function groupBody(node: SyntaxNode): SyntaxNode | undefined {
  const inner = node.field('definition') ?? node;
  if (/^class_(declaration|definition)$/.test(inner.type)) return inner.field('body');
  const call = node.type === 'expression_statement' ? node.child('call_expression') : undefined;
  const isGroup = /^(\w+\.)?(describe|suite|context)\b/.test(call?.field('function')?.text ?? '');
  return isGroup ? call?.field('arguments')?.children.at(-1)?.field('body') : undefined;
}

function nameOf(node: SyntaxNode): string | undefined {
  return (node.field('definition') ?? node).field('name')?.text;
}

/** In Python, a later function or class of the same name silently replaces a test. */
function isShadowed(node: SyntaxNode, later: SyntaxNode[]): boolean {
  const name = dialectOf(node.file.path) === 'python' && node.type.endsWith('_definition') && nameOf(node);
  return Boolean(name) && later.some((other) => nameOf(other) === name);
}

function partsBelow(parent: SyntaxNode): Part[] {
  return parent.children.flatMap((node, index, siblings) => {
    if (isShadowed(node, siblings.slice(index + 1))) return [];
    const body = groupBody(node);
    if (body) return partsBelow(body);
    if (IMPORT.test(node.type) || REQUIRE.test(node.text)) return [];
    const title = node.child('call_expression')?.field('arguments')?.child('string')?.text.slice(1, -1);
    return [{ name: nameOf(node) ?? title, text: node.text }];
  });
}

/** Tests, helpers and fields; for a file of test data, its lines. */
function partsOf(file: SourceFile | undefined): Part[] {
  const tree = file && treeOf(file);
  return tree ? partsBelow(tree) : splitLines(file?.text ?? '').map((text) => ({ text }));
}

/** What the change edits or deletes in test files. With `only`, just the tests that it accepts by file and name. */
export function editedTests(change: Change, only?: (file: string, name: string) => boolean): Waiver[] {
  return versionsIn(change).flatMap(({ file, before, after }): Waiver[] => {
    if (!before || !TEST_PATH.test(before.path)) return [];
    if (file.content !== 'text' || isSecretFile(file.path)) return only ? [] : [{ kind: 'edited', subject: file.path }];
    const kept = new Set(['', ...partsOf(after).map(({ text }) => squeezed(text))]);
    const lost = partsOf(before).filter(
      ({ name = '', text }) => !kept.has(squeezed(text)) && (only?.(file.path, name) ?? true),
    );
    const waiver = (subject: string, parts: Part[]): Waiver[] => {
      const earlier = maskCredentials(parts.map(({ text }) => text).join('\n'), file.path);
      return earlier
        ? [{ kind: 'edited', subject, detail: `It was:\n${clip(earlier, DELIVERY_LIMITS.quoteCharacters)}` }]
        : [];
    };
    if (!after) return waiver(file.path, lost);
    return [
      ...lost.flatMap((part) => (part.name ? waiver(`${file.path} › ${part.name}`, [part]) : [])),
      ...waiver(
        file.path,
        lost.filter((part) => !part.name),
      ),
    ];
  });
}
