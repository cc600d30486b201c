import { expect, test } from 'vitest';
import { labelsReachedBy, reachedBy } from '../../support/reach.ts';

import { api } from '../languages/python/fixture.ts';

const project = ({ rule = '1', check = '1', prefix = '/v1/rules', mounted = '', main = '' }) => ({
  'app/checks.py': `def check():\n    return ${check}\n`,
  'app/rules.py': `from fastapi import APIRouter
router = APIRouter(prefix="/own")
@router.get("/{id}")
def read(id): return ${rule}
`,
  'app/tags.py':
    'import fastapi\nrouter = fastapi.APIRouter()\n@router.api_route("/tags", methods=["PUT"])\ndef tags(): pass\n',
  'app/main.py': `from fastapi import APIRouter, Depends, FastAPI
from app import rules, tags
from app.checks import check
class Settings:
    API: str = "/api"
PREFIX = "${prefix}"
api = APIRouter()
api.include_router(rules.router, prefix=PREFIX${mounted})
api.include_router(tags.router)
app = FastAPI()
app.include_router(api, prefix=f"{Settings().API}")
${main}`,
});

test('a label joins the prefixes of every router on the way', async () => {
  expect(await labelsReachedBy(project({ rule: '«1→2»' }))).toEqual(['GET /api/v1/rules/own/{id}']);
});

test('a dependency of a mount reaches only the routes under it', async () => {
  expect(await reachedBy(project({ check: '«1→2»', mounted: ', dependencies=[Depends(check)]' }))).toEqual([
    'read (likely)',
  ]);
});

test.each([
  ['a changed prefix', { prefix: '«/v1→/v2»' }],
  ['a dependency that is added', { mounted: '«→, dependencies=[Depends(check)]»' }],
])('%s reaches only the routes that it shapes', async (_, edit) => {
  expect(await reachedBy(project(edit))).toEqual(['read']);
});

test.each([
  ['a function', '@app.middleware("http")\nasync def around(request, call_next): check()\n'],
  ['a class', 'class Around:\n    async def __call__(self, *args): check()\napp.add_middleware(Around)\n'],
])('middleware as %s reaches every route', async (_, main) => {
  expect(await labelsReachedBy(project({ check: '«1→2»', main }))).toEqual([
    'GET /api/v1/rules/own/{id}',
    'PUT /api/tags',
  ]);
});

test('a handler can be registered by a call, and a lifespan runs at start-up only', async () => {
  const main =
    'def ping(): check()\napp.add_api_route("/ping", ping)\ndef life(app): check()\nother = FastAPI(lifespan=life)\n@other.get("/x")\ndef miss(): pass\n';
  expect(await reachedBy(project({ check: '«1→2»', main }))).toEqual(['life', 'ping']);
});

test('a list of dependencies may have a name', async () => {
  const main =
    'COMMON = [Depends(check)]\nmore = APIRouter(dependencies=COMMON)\n@more.get("/a")\ndef hit(): pass\napp.include_router(more)\n';
  expect(await reachedBy(project({ check: '«1→2»', main }))).toEqual(['hit (likely)']);
});

test('a class that is a dependency is made for each request', async () => {
  const service = 'class Service:\n    def __init__(self): self.size = «1→2»';
  const handlers = {
    'empty(s: Service = Depends())': 'pass',
    'named(s: Annotated[Service, Depends(Service)])': 'pass',
    'hinted(s: Service = Depends(other))': 'pass',
  };
  expect(await reachedBy({ 'api.py': api(service, handlers) })).toEqual(['empty (likely)', 'named (likely)']);
});

test('a dependency in a field runs for the controllers that do not replace it', async () => {
  const reached = await reachedBy({
    'api.py': `from fastapi import Depends, FastAPI
app = FastAPI()
def member(): return «1→2»
def guest(): return 1
class Base:
    user: int = Depends(member)
class Orders(Base):
    @app.get("/orders")
    def all(self): pass
class Public(Base):
    user: int = Depends(guest)
    @app.get("/public")
    def all(self): pass
`,
  });
  expect(reached).toEqual(['Orders.all (likely)']);
});

test('a router that nothing includes is likely served, and another object’s `get` is no route', async () => {
  const reached = await reachedBy({
    'api.py': `import cachelib
from fastapi import APIRouter
router, cache = APIRouter(), cachelib.Cache()
loose = APIRouter()
@loose.get("/a")
def hit(): return «1→2»
@cache.get("/b")
def miss(): return «1→2»
`,
  });
  expect(reached).toEqual(['hit (likely)']);
});

test('routers that a loop includes each keep their own prefix', async () => {
  const main =
    'for router, prefix in [(tags.router, "/t"), (rules.router, "/r")]:\n    app.include_router(router, prefix=prefix)';
  const files = {
    ...project({ rule: '«1→2»' }),
    'app/main.py': `from fastapi import FastAPI\nfrom app import rules, tags\napp = FastAPI()\n${main}\n`,
  };
  expect(await labelsReachedBy(files)).toEqual(['GET /r/own/{id}']);
});

test('a decorator that is applied by hand registers its handler, with its dependencies', async () => {
  const main = 'app.get("/check")(check)\ncache = {}\ncache.get("/miss")(check)\n';
  expect(await labelsReachedBy(project({ check: '«1→2»', main }))).toEqual(['GET /check']);
  const guarded = 'def ping(): pass\napp.post("/ping", dependencies=[Depends(check)])(ping)\n';
  expect(await labelsReachedBy(project({ check: '«1→2»', main: guarded }))).toEqual(['POST /ping']);
});

test('each module of a loop is included under its own prefix', async () => {
  const main = `for module, prefix in [(tags, "/t"), (rules, "/r")]:
    app.include_router(module.router, prefix=prefix)`;
  expect(await labelsReachedBy(project({ rule: '«1→2»', main }))).toEqual([
    'GET /api/v1/rules/own/{id}',
    'GET /r/own/{id}',
  ]);
});

test('a router keeps its prefix when a factory that is named like a class makes it', async () => {
  const files = {
    'app/crud.py': `from fastapi import APIRouter
def CrudRouter():
    made = APIRouter()
    @made.get("/all")
    def every(): return «1→2»
    return made`,
    'app/books.py': 'from app.crud import CrudRouter\nrouter = CrudRouter()\n',
    'app/main.py':
      'from fastapi import FastAPI\nfrom app import books\napp = FastAPI()\napp.include_router(books.router, prefix="/books")',
  };
  expect(await labelsReachedBy(files)).toEqual(['GET /books/all']);
});
