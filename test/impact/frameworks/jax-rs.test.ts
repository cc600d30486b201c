import { expect, test } from 'vitest';
import { javaFiles } from '../../support/java.ts';
import { EDIT, entriesOf, importing } from './services.ts';

const resource = (code) => importing(['jakarta.ws.rs.*'], code);
const reached = (classes) => entriesOf(javaFiles({ Work: `class Work { static void run() { ${EDIT} } }`, ...classes }));

test('a route joins the paths of the application, the class and the method', async () => {
  const classes = {
    Rest: resource('@ApplicationPath("api") class Rest extends Application {}'),
    Orders: resource(`@Path("/orders/") class Orders {
      @GET public void list() { Work.run(); }
      @PUT @Path("{id}") public void save() { Work.run(); }
      public void helper() { Work.run(); } }`),
  };
  expect(await reached(classes)).toEqual(['http Orders.list GET /api/orders', 'http Orders.save PUT /api/orders/{id}']);
});

test('an implementation serves the routes of its interface, and a sub-resource those below its locator', async () => {
  const classes = {
    OrderApi: resource(
      '@Path("orders") interface OrderApi { @POST void create(); @Path("{id}/lines") Lines lines(); }',
    ),
    Orders:
      'class Orders implements OrderApi { public void create() { Work.run(); } public Lines lines() { return null; } }',
    Lines: resource('class Lines { @DELETE @Path("{at}") public void drop() { Work.run(); } }'),
  };
  expect(await reached(classes)).toEqual([
    'http Lines.drop DELETE /orders/{id}/lines/{at}',
    'http Orders.create POST /orders',
  ]);
});

test('the GET of a client library is no route', async () => {
  const classes = {
    Remote: importing(['retrofit2.http.GET'], 'interface Remote { @GET("x") void load(); }'),
    Fake: 'class Fake implements Remote { public void load() { Work.run(); } }',
  };
  expect(await reached(classes)).toEqual([]);
});
