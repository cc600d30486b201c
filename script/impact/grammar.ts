// Tree-sitter's trees live in WASM memory and are slow to visit, so they are copied once into plain objects.
import { readFileSync } from 'node:fs';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { dependencyFile } from '../base/paths.ts';
import type { SourceFile } from './source-file.ts';
import { SyntaxNode } from './syntax.ts';
import type { TreeCache } from './tree-cache.ts';

export interface Parsed {
  root: SyntaxNode;
  /** Where the first syntax error is. */
  errorOffset?: number;
}

interface Loaded {
  parser: Parser;
  /** By id. Nothing for what is left out of the tree. */
  types: (string | undefined)[];
  roles: (string | null)[];
}

let runtime: Promise<void> | undefined;
let cache: TreeCache | undefined;

/** Must have finished before any grammar is used. */
export function startParsers(): Promise<void> {
  runtime ??= Parser.init({
    // Compiling on this thread is quicker than handing so small a module to another.
    instantiateWasm(imports: WebAssembly.Imports, receive: (...made: object[]) => void): void {
      const module = compile('web-tree-sitter/web-tree-sitter.wasm');
      receive(new WebAssembly.Instance(module, imports), module);
    },
  });
  return runtime;
}

function compile(wasmFile: string): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(dependencyFile(wasmFile)));
}

export function parseThrough(trees: TreeCache): void {
  cache = trees;
}

/** A tree-sitter grammar, loaded on first use. */
export class Grammar {
  private loaded?: Loaded;

  constructor(private readonly wasmFile: string) {}

  /** Parses `text`, which may be an excerpt of the file; `toFileOffset` maps its offsets back. */
  parse(file: SourceFile, text: string, toFileOffset: (offset: number) => number): Parsed {
    this.loaded ??= this.load();
    const { loaded } = this;
    const shape = cache?.shapeOf(this.wasmFile + text, () => shapeOf(text, loaded)) ?? shapeOf(text, loaded);
    const numberAt = (at: number): number => shape[at] as number;
    const typeAt = (at: number): string => loaded.types[numberAt(at) & 0xffff] ?? 'ERROR';
    const root = new SyntaxNode(file, typeAt(0), 0, file.text.length);
    // Children wait here until their parent is complete, as a list that is pushed to takes several times the memory.
    const waiting = [root];
    const parentsAt = [0];
    const closeBelow = (depth: number): void => {
      while (parentsAt.length > depth) {
        const at = parentsAt.pop() as number;
        if (waiting.length > at + 1) (waiting[at] as SyntaxNode).parsedChildren = waiting.splice(at + 1);
      }
    };
    for (let at = 2; at < shape.length; at += 4) {
      const depth = numberAt(at + 1);
      closeBelow(depth + 1);
      const parent = waiting[parentsAt[depth] as number];
      const start = toFileOffset(numberAt(at + 2));
      const end = toFileOffset(numberAt(at + 3) - 1) + 1;
      const node = new SyntaxNode(file, typeAt(at), start, end, parent, loaded.roles[numberAt(at) >> 16] ?? undefined);
      parentsAt.push(waiting.push(node) - 1);
    }
    closeBelow(0);
    return { root, errorOffset: numberAt(1) < 0 ? undefined : toFileOffset(numberAt(1)) };
  }

  private load(): Loaded {
    const language = Language.loadSync(compile(this.wasmFile));
    const types = Array.from({ length: language.nodeTypeCount }, (_, id) => {
      const type = language.nodeTypeIsNamed(id) ? language.nodeTypeForId(id) : undefined;
      return type && !type.endsWith('comment') ? type : undefined;
    });
    return { parser: new Parser().setLanguage(language), types, roles: language.fields };
  }
}

/** The root's type and the first error's offset or -1; then, for each node, its type and role, depth, start and end. */
function shapeOf(text: string, { parser, types }: Loaded): Int32Array {
  const tree = parser.parse(text) as Tree;
  const cursor = tree.walk();
  const shape = [cursor.nodeTypeId, tree.rootNode.hasError ? firstError(tree) : -1];
  let depth = 0;
  for (let hasNext = cursor.gotoFirstChild(); hasNext; ) {
    const id = cursor.nodeTypeId;
    const type = id < types.length ? types[id] : 'ERROR';
    if (type) {
      shape.push(id | (cursor.currentFieldId << 16), depth, cursor.startIndex, cursor.endIndex);
      if (type !== 'identifier' && cursor.gotoFirstChild()) {
        depth++;
        continue;
      }
    }
    for (hasNext = cursor.gotoNextSibling(); !hasNext && depth > 0; hasNext = cursor.gotoNextSibling()) {
      cursor.gotoParent();
      depth--;
    }
  }
  cursor.delete();
  tree.delete();
  return new Int32Array(shape);
}

function firstError(tree: Tree): number {
  let node = tree.rootNode;
  for (let inner: typeof node | undefined = node; inner; inner = node.children.find((child) => child.hasError)) {
    node = inner;
  }
  return node.startIndex;
}
