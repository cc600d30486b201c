import { expect, test } from 'vitest';
import { checkChange } from '../../../script/check/check.ts';
import { changeOf } from '../../support/reach.ts';

async function findingsOf(files) {
  const { findings } = await checkChange(await changeOf(files));
  return findings.map(({ severity, rule }) => `${severity} ${rule}`);
}

const router = (body) =>
  `from fastapi import APIRouter\nrouter = APIRouter()\n\n@router.get("/stock")\ndef stock():\n    ${body}\n`;
const main = (line) => `from fastapi import FastAPI\nfrom app.stock import router\napp = FastAPI()\n${line}\n`;

test('a router that is no longer included loses its routes', async () => {
  const files = { 'app/stock.py': router('return 1'), 'app/main.py': main('«app.include_router(router)→»') };
  expect(await findingsOf(files)).toEqual(['high route-changed']);
});

test('a file that does not parse is not said to lose its routes', async () => {
  const files = {
    'app/stock.py': router('return 1').replace('def stock', '«def→df» stock'),
    'app/main.py': main('app.include_router(router)'),
  };
  expect(await findingsOf(files)).toEqual(['high not-analysed']);
});

test.each([
  ['renamed', '«TakeItem→Take»', '1', ['medium route-changed']],
  ['edited', 'TakeItem', '«1→2»', []],
])('a gRPC method that is %s', async (_, name, value, expected) => {
  const server = `package depot
type server struct{ pb.UnimplementedStockServer }
func (s *server) ${name}(ctx context.Context, r *pb.Request) (*pb.Reply, error) { return reply(${value}), nil }`;
  expect(await findingsOf({ 'go.mod': 'module depot', 'server.go': server })).toEqual(expected);
});
