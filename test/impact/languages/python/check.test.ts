import { expect, test } from 'vitest';
import { checkOf, findingsOf } from '../../../support/check.ts';
import { api } from './fixture.ts';

test('a deleted function dangles where it is still imported or called, unless it has only moved', async () => {
  const users = { 'a.py': 'from prices import total\n', 'b.py': 'import prices\ndef f():\n    prices.total()\n' };
  expect(await findingsOf({ ...users, 'prices.py': 'def «total→amount»(): pass\n' })).toEqual([
    'high dangling-caller a.py:1',
    'high dangling-caller b.py:3',
  ]);
  const moved = {
    'prices.py': '«def total(): pass→from sums import total»\n',
    'sums.py': [null, 'def total(): pass\n'],
  };
  expect(await findingsOf({ ...users, ...moved })).toEqual([]);
});

test('a deleted method dangles, unless a base class still has it', async () => {
  const files = (base) => ({
    'a.py': `class Base:\n    def ${base}(self): pass\nclass A(Base):\n    x = 1\n«    def run(self): pass→»\ndef f(a: A): a.run()\n`,
  });
  expect(await findingsOf(files('walk'))).toEqual(['high dangling-caller a.py:6']);
  expect(await findingsOf(files('run'))).toEqual([]);
});

test('only the calls that no longer fit a signature dangle', async () => {
  const findings = await findingsOf({
    'a.py': `class A:
    def __init__(self, a«→, *, b», c=1): pass
def f():
    A(1)
    A(1«→, b=2»)
    A(**{})
`,
  });
  expect(findings).toEqual(['high dangling-caller a.py:4']);
});

test('a new abstract method dangles in the classes that lack it', async () => {
  const findings = await findingsOf({
    'a.py': `from abc import ABC, abstractmethod
class Job(ABC):
    x = 1
«→    @abstractmethod\n    def run(self): ...»
class Old(Job): pass
class New(Job):
    def run(self): pass
`,
  });
  expect(findings).toEqual(['high dangling-caller a.py:6']);
});

const rules = async (files) => (await findingsOf(files)).map((finding) => finding.replace(/ \S+$/, ''));
const DEPENDENCIES = `from typing import Annotated
def get_current_user(): pass
def get_admin(user=Depends(get_current_user)): pass
def get_db(): pass
def admin_context(user=Depends(get_admin)): return Context(user)
User = Annotated[str, Depends(get_current_user)]`;

test.each([
  ['«user: User→»', ['high guard-removed']],
  ['user=Depends(«get_admin→get_current_user»)', ['high guard-removed']],
  ['user=Depends(«get_current_user→get_admin»)', []],
  ['«user=Depends(get_admin)→»', ['high guard-removed', 'low guard-removed']],
  ['«db=Depends(get_db)→»', []],
  ['user=Depends(«admin_context→get_admin»)', []],
  ['user=Depends(«admin_context→get_current_user»)', ['high guard-removed']],
])('FastAPI: the parameters %s', async (parameters, expected) => {
  expect(await rules({ 'api.py': api(DEPENDENCIES, { [`orders(${parameters})`]: 'pass' }) })).toEqual(expected);
});

test('a controller whose field loses its guard is one finding', async () => {
  const controller = `class Orders:
    user: str = «Depends(get_current_user)→None»
    @app.get("/a")
    def a(self): pass
    @app.get("/b")
    def b(self): pass
`;
  expect(await rules({ 'api.py': api(DEPENDENCIES, {}) + controller })).toEqual(['high guard-removed']);
});

test('a router that loses its guard is one finding', async () => {
  const code = api(DEPENDENCIES, { a: 'pass', b: 'pass' }).replace(
    'FastAPI()',
    'FastAPI(«dependencies=[Depends(get_current_user)]→»)',
  );
  expect(await rules({ 'api.py': code })).toEqual(['high guard-removed']);
});

const django = (views) => ({
  'urls.py':
    'from django.urls import path\nimport views\nurlpatterns = [path("a", views.a), path("b", views.B.as_view())]\n',
  'views.py': `from rest_framework import generics\n${views}`,
});

test.each([
  ['«@login_required→»\ndef a(request): pass', ['high guard-removed']],
  ['«@transaction.atomic→»\ndef a(request): pass', ['high transaction-removed']],
  ['«@never_cache→»\ndef a(request): pass', []],
  ['class B(generics.ListCreateAPIView):\n    permission_classes = [«IsOwner→»]', ['high guard-removed']],
  ['class B(«LoginRequiredMixin, →»generics.ListAPIView): pass', ['high guard-removed']],
  ['class B(generics.ListAPIView):\n    page_size = «1→2»', []],
])('Django: %s', async (views, expected) => {
  expect(await rules(django(views))).toEqual(expected);
});

test.each([
  ['«name→title»: str', ['high route-changed']],
  ['name: str«→\n    note: str»', ['high route-changed']],
  ['name: str«→\n    note: str = ""»', []],
])('FastAPI: a body with %s', async (fields, expected) => {
  const models = `from pydantic import BaseModel\nclass Order(BaseModel):\n    ${fields}`;
  expect(await rules({ 'api.py': api(models, { 'orders(order: Order)': 'pass' }) })).toEqual(expected);
});

test('a changed prefix changes the route', async () => {
  const code = api('from fastapi import APIRouter', { a: 'pass' }).replace(
    'FastAPI()',
    'APIRouter(prefix="«/v1→/v2»")',
  );
  expect(await rules({ 'api.py': code })).toEqual(['high route-changed']);
});

test('tests are selected through calls, fixtures and requests', async () => {
  const { tests } = await checkOf({
    'backend/pyproject.toml': '',
    'backend/cart.py': 'class Cart:\n    def total(self): return «1→2»\n',
    'backend/api.py': api('from cart import Cart', { total: 'Cart().total()', other: 'pass' }),
    'backend/tests/conftest.py': `import pytest
from cart import Cart
@pytest.fixture
def cart(): return Cart()
@pytest.fixture
def amount(): return Cart().total()
`,
    'backend/tests/test_cart.py': `def test_typed(cart): cart.total()
def test_fixture(amount): pass
def test_idle(cart): pass
class TestApi:
    def test_get(self, client): client.get(f"{BASE}/total")
    def test_post(self, client): client.post("/total")
    def test_other(self, client): client.get("/other")
`,
  });
  const ids = ['test_typed', 'test_fixture', 'TestApi::test_get'].map((name) => `tests/test_cart.py::${name}`);
  expect(tests.commands).toEqual([`(cd backend && python -m pytest ${ids.join(' ')})`]);
});

test('a Django project without pytest runs its tests through manage.py', async () => {
  const { tests } = await checkOf({
    'manage.py': '',
    'urls.py':
      'from django.urls import path\ndef a(request): return «1→2»\nurlpatterns = [path("a", a, name="first")]\n',
    'shop/tests.py':
      'class Pages(TestCase):\n    def test_a(self): reverse("shop:first")\n    def test_b(self): print("first")\n',
  });
  expect(tests.commands).toEqual(['python manage.py test shop.tests.Pages.test_a']);
});

test('a dependency that refuses requests is a guard, whatever its name', async () => {
  const findings = (name, used) =>
    findingsOf({
      'api.py': api(`def ${name}():\n    raise HTTPException(status.HTTP_401_UNAUTHORIZED)`, {
        [`me(${used})`]: 'pass',
      }),
    });
  expect(await findings('gate', '«who=Depends(gate)→»')).toEqual(['medium guard-removed api.py:6']);
  expect(await findings('«current_user→caller»', 'who=Depends(«current_user→caller»)')).toEqual([
    'medium guard-removed api.py:6',
  ]);
});

test("a construction dangles without a data class's new field, unless that has a default", async () => {
  const files = (field) => ({
    'a.py': `@dataclass\nclass Line:\n    item: str\n«→    ${field}\n»def f():\n    Line("a")\n    Line("a"«→, 1»)\n    Line(item="a"«→, count=1»)\n`,
  });
  expect(await findingsOf(files('count: int'))).toEqual(['high dangling-caller a.py:6']);
  expect(await findingsOf(files('count: int = 1'))).toEqual([]);
});
