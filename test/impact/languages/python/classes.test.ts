import { expect, test } from 'vitest';
import { reachedBy } from '../../../support/reach.ts';
import { api } from './fixture.ts';

const STORES = `from contextlib import contextmanager
from typing import Annotated, Generic, Optional, Self, TypeVar
T = TypeVar("T")
class Disk:
    def save(self): return «1→2»
    def again(self) -> Self: return self
    @classmethod
    def open(cls): return cls()
class Cloud:
    def save(self): return 1
class Box(Generic[T]):
    def get(self) -> T: ...
class DiskBox(Box[Disk]): ...
class Holder:
    def __init__(self):
        self.disk = Disk()
    @property
    def lazy(self): return self.disk
def pair(): return Cloud(), Disk()
def use(store): store.save()
def provide(): yield Disk()
@contextmanager
def opened(): yield Disk()
Wanted = Annotated[Disk, "doc"]
`;

test.each([
  ['a constructor', '', 'Disk().save()'],
  ['a hint', 'd: Optional[Disk]', 'd.save()'],
  ['a quoted hint', 'd: "Disk | None"', 'd.save()'],
  ['an alias', 'd: Wanted', 'd.save()'],
  ['a list', 'ds: list[Disk]', 'for d in ds: d.save()'],
  ['a mapping', 'ds: dict[str, Disk]', '[d.save() for _, d in ds.items()]'],
  ['Self and a class method', '', 'Disk.open().again().save()'],
  ['a type argument of a base class', '', 'DiskBox().get().save()'],
  ['an attribute behind a property', '', 'Holder().lazy.save()'],
  ['unpacking', '', '_, d = pair()\n    d.save()'],
  ['a context manager', '', 'with opened() as d: d.save()'],
  ['what callers pass', '', 'use(Disk())'],
  ['a dependency', 'd=Depends(provide)', 'd.save()'],
])('knows the receiver from %s', async (_, parameters, body) => {
  const reached = await reachedBy({
    'stores.py': STORES,
    'api.py': api('from stores import *', {
      [`hit(${parameters})`]: body,
      miss: 'd = Disk()\n    d = pair()[0]\n    d.save()',
    }),
  });
  expect(reached).toEqual(['hit']);
});

const JOBS = (base, csv) => `class Job:
    def run(self): return self.load()
    def load(self): return ${base}
class Csv(Job):
    def load(self): return ${csv}
class Xml(Job):
    def load(self): return super().load()
class Plain(Job): pass
`;
const JOB_API = api('from jobs import *', {
  csv: 'Csv().run()',
  xml: 'Xml().run()',
  plain: 'Plain().run()',
  'any(job: Job)': 'job.run()',
});

test('an override is reached through its base class, but not on a sibling', async () => {
  expect(await reachedBy({ 'jobs.py': JOBS(0, '«1→2»'), 'api.py': JOB_API })).toEqual(['any (likely)', 'csv (likely)']);
});

test('a base method is not reached on a class that replaces it', async () => {
  const reached = await reachedBy({ 'jobs.py': JOBS('«1→2»', 0), 'api.py': JOB_API });
  expect(reached.map((name) => name.split(' ')[0])).toEqual(['any', 'plain', 'xml']);
});

test('a new override captures calls, and a deleted one lets them go', async () => {
  const override = '    def load(self): return 5\n';
  for (const edit of [`«→${override}»`, `«${override}→»`]) {
    const jobs = `class Job:\n    def load(self): pass\nclass Csv(Job):\n    x = 1\n${edit}`;
    const handlers = { csv: 'Csv().load()', job: 'Job().load()' };
    expect(await reachedBy({ 'jobs.py': jobs, 'api.py': api('from jobs import *', handlers) })).toEqual(['csv']);
  }
});

test('a protocol is met by shape', async () => {
  const reached = await reachedBy({
    'mail.py': `from typing import Protocol
class Sender(Protocol):
    def send(self): ...
class Queue(Protocol):
    def send(self): ...
    def size(self): ...
class Smtp:
    def send(self): return «1→2»
`,
    'api.py': api('from mail import *', { 'hit(s: Sender)': 's.send()', 'miss(q: Queue)': 'q.send()' }),
  });
  expect(reached).toEqual(['hit (likely)']);
});

test('a shared wrapper is affected only where it is handed the changed class', async () => {
  const reached = await reachedBy({
    'repos.py': `class Repo:
    def create(self): pass
class Users(Repo):
    def create(self): return «1→2»
class Tags(Repo): pass
class Crud:
    def __init__(self, repo: Repo):
        self.repo = repo
    def add(self): return self.repo.create()
    def add_twice(self): return self.add(), self.add()
def tags() -> Repo:
    return Tags()
`,
    'api.py': api('from repos import *', {
      users: 'Crud(Users()).add_twice()',
      labels: 'Crud(repo=tags()).add_twice()',
    }),
  });
  expect(reached).toEqual(['users (likely)']);
});

test('a parameter that only ever gets another class is no more than possible', async () => {
  const handlers = { csv: 'load_csv(Csv())', plain: 'load_plain(Plain())' };
  const helpers = 'def load_csv(job: Job): job.load()\ndef load_plain(job: Job): job.load()';
  const reached = await reachedBy({
    'jobs.py': JOBS(0, '«1→2»') + helpers,
    'api.py': api('from jobs import *', handlers),
  });
  expect(reached).toEqual(['csv (likely)', 'plain (possible)']);
});

test('a constructor is reached where its class or an heir without one is made', async () => {
  const reached = await reachedBy({
    'a.py':
      'class A:\n    def __init__(self): self.x = «1→2»\nclass B(A): pass\nclass C(A):\n    def __init__(self): pass\n',
    'api.py': api('from a import *', { b: 'B()', c: 'C()', 'test(x: A)': 'isinstance(x, A)' }),
  });
  expect(reached).toEqual(['b']);
});

test('a field of a model reaches the routes that carry it, and a setting only its readers', async () => {
  const reached = await reachedBy({
    'models.py': `from pydantic import BaseModel, Field
from pydantic_settings import BaseSettings
class Line(BaseModel):
    name: str = Field(max_length=«10→20»)
class Order(BaseModel):
    lines: list[Line]
class Tag(BaseModel):
    name: str
class Settings(BaseSettings):
    SIZE: int = «1→2»
    HOST: str = ""
settings = Settings()
`,
    'api.py': api('from models import *', {
      'order(body: Order)': 'pass',
      'tag(body: Tag)': 'body.name',
      size: 'settings.SIZE',
      host: 'settings.HOST',
    }),
  });
  expect(reached).toEqual(['order (likely)', 'size']);
});

test('rows of an ORM have their model’s methods, and a query does not', async () => {
  const reached = await reachedBy({
    'models.py': 'from django.db import models\nclass Order(models.Model):\n    def update(self): return «1→2»\n',
    'api.py': api('from models import Order\nfrom django.shortcuts import get_object_or_404', {
      row: 'Order.objects.filter(a=1).first().update()',
      shortcut: 'get_object_or_404(Order, pk=1).update()',
      query: 'Order.objects.filter(a=1).update(a=2)',
    }),
  });
  expect(reached).toEqual(['row (likely)', 'shortcut (likely)']);
});

test('a receiver of unknown type is a guess, and a library’s object is no match', async () => {
  const reached = await reachedBy({
    'models.py': 'class User:\n    def notify(self): return «1→2»\n',
    'api.py': api('import threading', {
      'named(request)': 'request.user.notify()',
      'unknown(x)': 'x.notify()',
      library: 'threading.Condition().notify()',
    }),
  });
  expect(reached).toEqual(['named (likely)', 'unknown (possible)']);
});

test('cycles of imports, bases and values end', async () => {
  const reached = await reachedBy({
    'a.py': 'from b import *\nclass A(B):\n    def f(self): return «self.f()→self.f().f()»\nx = y\n',
    'b.py': 'from a import *\nclass B(A): pass\ny = x\n',
    'api.py': api('from a import *', { hit: 'A().f()', loop: 'x.g()' }),
  });
  expect(reached).toEqual(['hit']);
});
