import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Defined by the launcher, whose bundle lies outside the source tree. */
declare const BUNDLED_FROM: { root: string; dependencyHome: string; build: string } | undefined;

const bundled = typeof BUNDLED_FROM === 'undefined' ? undefined : BUNDLED_FROM;
const root = bundled?.root ?? fileURLToPath(new URL('../..', import.meta.url));

/** Differs after any edit to Ripplegate's own code. Absent when the source is run directly. */
export const BUILD = bundled?.build;

/** A file that ships with Ripplegate, such as `template/report.md`. */
export function pluginFile(...parts: string[]): string {
  return join(root, ...parts);
}

/** A data file of a dependency, such as `tree-sitter-java/tree-sitter-java.wasm`. */
export function dependencyFile(specifier: string): string {
  return createRequire(join(bundled?.dependencyHome ?? root, 'package.json')).resolve(specifier);
}
