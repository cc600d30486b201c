// The forms of a commit that keep its tests and lack its behaviour.
import { LOCK_FILE, MANIFEST } from '../../../constants/runner.ts';
import { TEST_PATH } from '../../../constants/sources.ts';
import type { Change } from '../../change/change.ts';
import type { Overlay } from '../../runner/copy.ts';
import { changedFunctions, dialectOf, type FunctionSyntax, type Versions, versionsIn } from './syntax.ts';

const JAVA_ZEROS: Record<string, string> = {
  void_type: '',
  boolean_type: ' false',
  integral_type: ' 0',
  floating_point_type: ' 0',
};

/** Returns at once with nothing. The old statements stay where a compiler would miss their imports. */
function emptiedBody({ node, body }: FunctionSyntax): string {
  const rest = body.text.slice(1);
  switch (dialectOf(node.file.path)) {
    case 'java':
      return `{ if (true) return${JAVA_ZEROS[node.field('type')?.type ?? ''] ?? ' null'}; ${rest}`;
    case 'python':
      return 'return None';
    case 'go': {
      const result = node.field('result');
      const types = result?.type === 'parameter_list' ? result.children.map((each) => each.field('type')) : [result];
      const isBare =
        !result || result.children.some((each) => each.type === 'parameter_declaration' && each.field('name'));
      return `{ return ${isBare ? '' : types.map((type) => `*new(${type?.text})`).join(', ')}; ${rest}`;
    }
    default: {
      const nothing = /\.[cm]?tsx?$/.test(node.file.path) ? 'undefined as never' : 'undefined';
      return body.type === 'statement_block'
        ? `{ if (Date) return ${nothing}; ${rest}`
        : `Date ? ${nothing} : (${body.text})`;
    }
  }
}

function productFiles(change: Change): Versions[] {
  return versionsIn(change).filter(
    ({ file }) => !TEST_PATH.test(file.path) && (file.content === 'text' || file.content === 'binary'),
  );
}

function reverted(files: Versions[]): Overlay {
  return new Map([
    ...files.map(({ file }) => [file.path, undefined] as const),
    ...files.flatMap(({ before }) => (before ? [[before.path, before.bytes] as const] : [])),
  ]);
}

/** With `restore`, a function that existed before gets its old body back. */
function emptied(files: Versions[], restore: boolean): Overlay {
  const overlay: Overlay = new Map();
  for (const versions of files) {
    let text = versions.after?.text ?? '';
    for (const each of changedFunctions(versions).reverse()) {
      const body = restore && each.earlier ? each.earlier.body.text : emptiedBody(each);
      text = text.slice(0, each.body.start) + body + text.slice(each.body.end);
      overlay.set(versions.file.path, text);
    }
  }
  return overlay;
}

/** Nearest to the base first. Each later one keeps more of the change, so that more tests compile. */
export function formsWithoutChange(change: Change): [name: string, overlay: Overlay][] {
  const files = productFiles(change);
  const resources = files.filter(
    ({ file: { path } }) => !dialectOf(path) && !MANIFEST.test(path) && !LOCK_FILE.test(path),
  );
  return [
    ['base', reverted(files)],
    ['emptied', new Map([...reverted(resources), ...emptied(files, true)])],
    ['all-emptied', emptied(files, false)],
  ];
}
