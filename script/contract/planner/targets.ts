// The files, lines and declarations that a request speaks of.
import { CONTRACT_LIMITS } from '../../../constants/contract.ts';
import { unique } from '../../base/collections.ts';
import type { Declaration } from '../../impact/analyser.ts';
import type { Codebase } from '../../impact/codebase.ts';
import { outlineOf } from '../../impact/sides.ts';
import type { SourceFile } from '../../impact/source-file.ts';
import { dialectOf } from '../dialects/index.ts';

export interface Target {
  file: SourceFile;
  ranges: { from: number; to: number }[];
  /** Those in the ranges, or else those that the request names, or else all. */
  touched: Declaration[];
}

const PLACE = /([\w@$./\\[\]-]+\.\w+)(?::(\d+)(?:-(\d+))?)?/g;
/** A word that reads as code: in backticks, called, or in camel or snake case. */
const CODE_WORD = /(?<=`)\w+|\w+(?=\()|\b\w*(?:[a-z][A-Z]|[a-z]_[a-z])\w*/g;

export function targetsOf(words: string, codebase: Codebase): Target[] {
  const all = [...codebase.list(/./), ...codebase.list(/./, 'test')];
  const places = [...words.matchAll(PLACE)].flatMap(([, written = '', from, to = from]) => {
    const path = `/${written.replaceAll('\\', '/').replace(/^(@|\.?\/)/, '')}`;
    const exact = all.filter((file) => `/${file.path}` === path);
    const files =
      exact.length > 0 ? exact : all.filter((file) => `/${file.path}`.endsWith(path) || path.endsWith(`/${file.path}`));
    return files.map((file) => ({ file, ranges: from ? [{ from: Number(from), to: Number(to) }] : [] }));
  });
  const declarationsIn = (file: SourceFile): Declaration[] => outlineOf(file)?.declarations ?? [];
  const declaring = (word: string): SourceFile[] =>
    codebase
      .search(/\.(\w*[jt]sx?|vue|java|py|go)$/, word)
      .filter((file) => dialectOf(file.path) && declarationsIn(file).some(({ name }) => name === word));
  const files =
    places.length > 0 ? places.map(({ file }) => file) : unique(words.match(CODE_WORD) ?? []).flatMap(declaring);
  const spoken = new Set(words.match(/[\w$]+/g));
  return unique(files)
    .slice(0, CONTRACT_LIMITS.targetFiles)
    .map((file) => {
      const ranges = places.flatMap((place) => (place.file === file ? place.ranges : []));
      const isMeant = ({ name, startLine, endLine }: Declaration): boolean =>
        ranges.length > 0 ? ranges.some(({ from, to }) => from <= endLine && startLine <= to) : spoken.has(name);
      const meant = declarationsIn(file).filter(isMeant);
      return { file, ranges, touched: meant.length > 0 ? meant : declarationsIn(file) };
    });
}
