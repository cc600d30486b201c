import { clip } from '../base/clip.ts';
import { childrenOf, textAt, type XmlElement, xmlOf } from '../impact/xml.ts';
import { maskOutput } from './output.ts';

export type TestStatus = 'passed' | 'failed' | 'skipped';

export interface TestCase {
  /** The class, module or file, as the runner spells it. */
  suite: string;
  name: string;
  status: TestStatus;
  failure?: string;
}

const FAILURE_CHARACTERS = 4000;

/** A report that is cut short holds no tests, since the missing part could hold a failure. */
export function parseJUnit(text: string): TestCase[] {
  const { root, errorLine } = xmlOf({ text: text.replace(/^\ufeff/, ''), lineAt: () => 1 });
  return root && !errorLine ? casesIn(root, '') : [];
}

function casesIn(element: XmlElement, outerSuite: string): TestCase[] {
  const { name = '', classname } = element.attributes;
  if (element.name !== 'testcase') return childrenOf(element).flatMap((child) => casesIn(child, name));
  const child = (...names: string[]): XmlElement | undefined =>
    childrenOf(element).find((each) => names.includes(each.name));
  const [suite, problem] = [classname || outerSuite, child('failure', 'error')];
  if (!problem) return [{ suite, name, status: child('skipped') ? 'skipped' : 'passed' }];
  const failure = [problem.attributes.message, textAt(problem)].filter(Boolean).join('\n');
  return [{ suite, name, status: 'failed', failure: clip(maskOutput(failure), FAILURE_CHARACTERS) }];
}
