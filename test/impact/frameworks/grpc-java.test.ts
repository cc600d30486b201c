import { expect, test } from 'vitest';
import { controller } from '../../support/java.ts';
import { reachedBy } from '../../support/reach.ts';
import { EDIT, entriesOf, missingSides, service } from './services.ts';

const Depot = `class Depot extends StockGrpc.StockImplBase {
  @Override public void takeItem(Request request, StreamObserver<Reply> reply) { ${EDIT} }
  public void retry() { takeItem(null, null); } }`;
const stubs = 'StockGrpc.StockBlockingStub stock; GiftGrpc.GiftBlockingStub gifts;';
const Api = controller(
  {
    field: 'stock.withDeadlineAfter(1, null).takeItem(null);',
    made: 'var stub = StockGrpc.newFutureStub(null); stub.takeItem(null);',
    otherMethod: 'stock.count(null);',
    otherService: 'gifts.takeItem(null);',
  },
  stubs,
);

test('a service reaches the callers of its stubs, without the generated code', async () => {
  expect(await entriesOf({ ...service('depot', { Depot }), ...service('web', { Api }) })).toEqual([
    'http Api.field GET /field (likely)',
    'http Api.made GET /made (likely)',
    'rpc Depot.takeItem Stock/TakeItem',
  ]);
});

test('a service in Go reaches stubs in Java', async () => {
  const go = `package depot
type server struct{ pb.UnimplementedStockServer }
func (s *server) TakeItem(ctx context.Context, r *pb.Request) (*pb.Reply, error) { return nil, «nil→errGone» }`;
  const files = { 'depot/go.mod': 'module depot', 'depot/server.go': go, ...service('web', { Api }) };
  expect(await reachedBy(files)).toEqual(['Api.field (likely)', 'Api.made (likely)', 'server.TakeItem']);
});

test('a procedure that nothing serves is a blind spot', async () => {
  const web = service('web', { Api: controller({ buy: `${EDIT} stock.takeItem(null); gifts.wrap(null);` }, stubs) });
  expect(await missingSides({ ...web, ...service('depot', { Depot }) })).toEqual(['calls Gift/Wrap']);
});

test('a change behind a method that carries every kind of request stops there', async () => {
  const system = (count) => {
    const kinds = Array.from(
      { length: count },
      (_, at) => `class Kind${at} implements Handler { public void on(Object r) { ${at ? '' : EDIT} } }`,
    );
    const classes = {
      Handler: `interface Handler { void on(Object r); } ${kinds.join(' ')}`,
      Depot: Depot.replace(EDIT, 'Handler handler = pick(request); handler.on(request);'),
    };
    return { ...service('depot', classes), ...service('web', { Api }) };
  };
  expect(await reachedBy(system(8))).toEqual(['Depot.takeItem (likely)']);
  expect(await missingSides(system(8))).toEqual([expect.stringContaining('Stock/TakeItem carries many kinds')]);
  expect(await reachedBy(system(2))).toContain('Api.field (likely)');
});
