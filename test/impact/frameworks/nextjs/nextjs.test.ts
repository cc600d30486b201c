import { expect, test } from 'vitest';
import { findingsOf } from '../../../support/check.ts';
import { labelsReachedBy } from '../../../support/reach.ts';
import { manifest } from '../../../support/scripts.ts';

const USE = "import { total } from '@/lib';\n";
const PAGE = 'export default function Page() { return <p />; }';
const SITE = {
  'package.json': manifest('next'),
  'src/lib.ts': 'export const total = () => 1;',
  'src/app/api/orders/[id]/route.ts': `${USE}export const GET = () => total();\nexport function PUT() {}\nconst h = () => total();\nexport { h as POST };`,
  'src/app/(shop)/cart/page.tsx': `import Sum from './Sum';\nexport default () => <Sum></Sum>;`,
  'src/app/(shop)/cart/Sum.tsx': `${USE}export default memo(function Sum() { return <p>{total()}</p>; });`,
  'src/app/about/page.tsx': PAGE,
  'src/pages/api/old/[...rest].ts': `${USE}export default function handler() { total(); }`,
  'src/pages/news/index.tsx': `${USE}export const getServerSideProps = () => total();\n${PAGE}`,
};
const EDIT = { 'src/lib.ts': 'export const total = () => «1→2»;' };

test('files and exports make routes and pages', async () => {
  expect(await labelsReachedBy({ ...SITE, ...EDIT })).toEqual([
    '/cart',
    '/news',
    'ANY /api/old/:rest*',
    'GET /api/orders/:id',
    'POST /api/orders/:id',
  ]);
});

test('the same files make none without Next.js', async () => {
  expect(await labelsReachedBy({ ...SITE, ...EDIT, 'package.json': manifest('react') })).toEqual([]);
});

test('a layout reaches the pages below it', async () => {
  expect(await labelsReachedBy({ ...SITE, 'src/app/(shop)/layout.tsx': 'export default () => «1→2»;' })).toEqual([
    '/cart',
  ]);
});

test.each([
  ["['/cart/:path*', '/new']", ['/cart']],
  ["'/((?!api|news).*)'", ['/about', '/cart']],
])('middleware with the matcher %s', async (matcher, labels) => {
  const source = `export const middleware = () => «1→2»;\nexport const config = { matcher: ${matcher} };`;
  expect(await labelsReachedBy({ ...SITE, 'src/middleware.ts': source })).toEqual(labels);
});

test.each([
  ['export const GET = «withAuth(() => {})→() => {}»;', 'guard-removed'],
  ['export function «GET→POST»() {}', 'route-changed'],
])('check of %s', async (source, rule) => {
  expect(await findingsOf({ ...SITE, 'src/app/a/route.ts': source })).toEqual([`high ${rule} route.ts:1`]);
});

test('a route whose folder moves has changed', async () => {
  const source = 'export function GET() { return Response.json([]); }';
  const files = { ...SITE, 'src/app/a/route.ts': [source, null], 'src/app/b/route.ts': [null, source] };
  expect(await findingsOf(files)).toEqual(['high route-changed route.ts:1']);
});

test('a verb is lost with the export that gives it', async () => {
  const route = 'function handler() {}\nexport { handler as GET«, handler as POST→» };';
  expect(await findingsOf({ 'package.json': manifest('next'), 'app/api/a/route.ts': route })).toEqual([
    'high route-changed route.ts:1',
  ]);
});
