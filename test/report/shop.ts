// A reviewed change to a small shop, as the reports receive it. The files and their diff are real.
import { quotableSource } from '../../script/change/quotable.ts';
import { renderReport } from '../../script/report/index.ts';
import { createRepository } from '../support/repository.ts';

const PRICES = 'src/main/java/shop/price/PriceService.java';
const SETTINGS = 'src/main/resources/application.yml';
const AREAS = ['Order', 'Refund', 'Invoice', 'Cart', 'Coupon', 'Stock', 'Member', 'Report', 'Gift', 'Export'];
const ACTIONS = ['create', 'preview', 'cancel', 'detail', 'list', 'update'];

const prices = (sum) => `package shop.price;

@Service
public class PriceService {
    public BigDecimal total(List<Item> items) {
        BigDecimal sum = items.stream().map(Item::price).reduce(ZERO, BigDecimal::add);
        return ${sum};
    }
}
`;
const fileOf = (area, role) => `src/main/java/shop/${area.toLowerCase()}/${area}${role}.java`;
const callers = AREAS.flatMap((area) => [
  [
    fileOf(area, 'Controller'),
    `class ${area}Controller {\n  Object handle() {\n    return service.amount(id);\n  }\n}\n`,
  ],
  [fileOf(area, 'Service'), `class ${area}Service {\n  Object amount() {\n    return prices.total(items);\n  }\n}\n`],
]);

const change = await createRepository({
  ...Object.fromEntries(callers),
  [PRICES]: prices('sum'),
  [SETTINGS]: 'db:\n  password: old-secret\n',
})
  .commit({
    [PRICES]: prices('sum.subtract(coupons.best(sum))'),
    [SETTINGS]: 'db:\n  password: hunter2\n',
    '.env': 'PLAIN=never-quoted\n',
    'README.md': 'Shop\n',
  })
  .change();

const step = (file, owner, name, more = {}) => ({ file, owner, name, line: 2, startLine: 2, endLine: 4, ...more });
const CHANGED = step(PRICES, 'PriceService', 'total', { line: 5, link: 'call' });

export function entryPoint(index, more = {}) {
  const [area, round] = [AREAS[index % AREAS.length], Math.floor(index / AREAS.length)];
  const name =
    ACTIONS[round % ACTIONS.length] + (round < ACTIONS.length ? '' : `V${Math.floor(round / ACTIONS.length) + 1}`);
  const handler = step(fileOf(area, 'Controller'), `${area}Controller`, name, { useLine: 3 });
  return {
    kind: 'http',
    labels: [`POST /${area.toLowerCase()}/${name}`],
    handler: `${area}Controller.${name}`,
    file: handler.file,
    name,
    line: 2,
    confidence: index % 7 === 6 ? 'likely' : 'certain',
    path: [handler, step(fileOf(area, 'Service'), `${area}Service`, 'amount', { link: 'call', useLine: 3 }), CHANGED],
    changedFiles: [PRICES],
    ...more,
  };
}

export function impact(count = 3) {
  const entryPoints = Array.from({ length: count }, (_, index) => entryPoint(index));
  const { summary, files } = change;
  return { change: summary, files, changed: [CHANGED], entryPoints, wide: [], dependencies: [], blindSpots: [] };
}

export const finding = (more = {}) => ({
  id: 'c0ffee01',
  rule: 'callers',
  source: 'review',
  severity: 'high',
  file: PRICES,
  line: 7,
  message: 'A refund now pays back less than the customer paid.',
  quote: 'return sum.subtract(coupons.best(sum));',
  scenario: 'An order of 100 was paid in full. A coupon of 10 is issued later, and the refund is 90.',
  fix: 'Apply the coupon in OrderService, and leave total as it was.',
  entryPoints: ['POST /refund/create'],
  ...more,
});

/** The order routes are intended, and the first refund route is protected. */
export function assessment(count = 3, more = {}) {
  const entryPoints = impact(count).entryPoints.map((entry, index) => ({
    ...entry,
    intended: entry.handler.startsWith('Order'),
    protected: index === 1,
    tested: index % 2 === 0,
    effect: index === 1 ? 'The refund shrinks by the best current coupon.' : undefined,
  }));
  const reach = entryPoints
    .filter(({ intended }) => !intended)
    .map(({ labels, file, line, protected: isProtected }, index) => ({
      id: `ab${String(index).padStart(6, '0')}`,
      rule: isProtected ? 'protected-entry-point' : 'unexpected-entry-point',
      source: 'check',
      severity: 'high',
      file,
      line,
      message: `The change reaches ${labels[0]}, which was not meant to change.`,
      entryPoints: labels,
    }));
  return {
    ...impact(count),
    entryPoints,
    blindSpots: [
      { file: fileOf('Export', 'Service'), line: 3, kind: 'reflection', reason: 'a method is called by reflection' },
    ],
    verdict: 'block',
    failOn: 'high',
    expected: ['POST /order/*'],
    findings: [
      ...reach,
      finding({ verification: { outcome: 'confirmed', reason: 'RefundService pays out what total returns.' } }),
      finding({
        id: 'c0ffee02',
        rule: 'performance',
        severity: 'medium',
        message: 'Each total now loads the coupons.',
        scenario: undefined,
        fix: undefined,
        entryPoints: undefined,
        dismissal: { by: 'flag' },
      }),
    ],
    tests: {
      tests: [{ file: 'OrderTest.java', name: 'OrderTest#creates', line: 9 }],
      commands: ['mvn test -Dtest=OrderTest'],
    },
    review: {
      run: 'r1',
      intent: 'Apply coupons at checkout',
      stale: false,
      reviewedFiles: 2,
      reusedFiles: 0,
      notReviewed: [],
      failedTasks: [],
      retest: ['Refund an order that was paid before a coupon existed.'],
    },
    ...more,
  };
}

export const MARKUP =
  '</script><img src=x onerror="document.title=1"> [a](https://example.invalid) **b** `` @all #12 "]-->|{{x}}\n# H\n/merge\n::error::c\n```\n\u001b[2J\u202e';

/** Every text that the code or a model supplies holds `text`. */
export function assessmentSaying(text) {
  const place = { file: text, name: text, owner: text };
  const path = [
    { ...CHANGED, ...place, line: 1 },
    { ...CHANGED, ...place, link: 'sql' },
  ];
  const words = { message: text, quote: text, scenario: text, fix: text };
  const base = assessment();
  return {
    ...base,
    change: { ...base.change, base: text, suggestedBase: text },
    files: [...base.files, { path: text, status: 'added', content: 'text', slices: [] }],
    entryPoints: [
      entryPoint(0, { ...place, labels: [text], handler: text, kind: text, effect: text, intended: false, path }),
    ],
    expected: [text],
    findings: [
      finding({ ...words, file: text, entryPoints: [text] }),
      finding({ ...words, id: 'c0ffee02', dismissal: { by: 'settings', reason: text } }),
    ],
    blindSpots: [{ file: text, kind: 'remote', reason: text }],
    dependencies: [{ file: text, name: text, from: text, to: text }],
    tests: { tests: [], commands: [text] },
    review: {
      ...base.review,
      intent: text,
      retest: [text],
      failedTasks: [{ task: text, files: [text], problems: [text] }],
    },
  };
}

export const report = (format, result, language = 'en') =>
  renderReport(format, result, { language, source: quotableSource(change) });
