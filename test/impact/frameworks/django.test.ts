import { expect, test } from 'vitest';
import { findingsOf } from '../../support/check.ts';
import { impactOf, labelsReachedBy } from '../../support/reach.ts';

const project = (views, patterns, more = {}) => ({
  'site/urls.py': 'from django.urls import include, path\nurlpatterns = [path("shop/", include("shop.urls"))]\n',
  'shop/__init__.py': '',
  'shop/work.py': 'def work():\n    return «1→2»\n',
  'shop/views.py': `from django.views import View, generic
from rest_framework import generics, viewsets
from rest_framework.decorators import action, api_view
from .work import work
def quiet(request): pass
${views}`,
  'shop/urls.py': `from django.urls import include, path, re_path
from rest_framework.routers import DefaultRouter
from . import views
router = DefaultRouter()
urlpatterns = [path("quiet/", views.quiet)]
${patterns}
`,
  ...more,
});

test('labels follow includes, regular expressions and wrappers', async () => {
  const views = 'def one(request): work()\n@api_view(["POST"])\ndef pay(request): work()\n';
  const patterns = String.raw`urlpatterns += [re_path(r"^o/(?P<id>\d+)/", include([path("pay", cache(views.pay))]))]
urlpatterns.append(path("<int:id>/", views.one))`;
  expect(await labelsReachedBy(project(views, patterns))).toEqual(['ANY /shop/<int:id>/', 'POST /shop/o/<id>/pay']);
});

test('an inherited handler is affected only on the view whose method changed', async () => {
  const views = `class Export(View):
    def get(self, request): return self.rows()
    def post(self, request): pass
class Orders(Export):
    def rows(self): return work()
class Tags(Export):
    def rows(self): return []
`;
  const patterns = 'urlpatterns += [path("orders", views.Orders.as_view()), path("tags", views.Tags.as_view())]';
  expect(await labelsReachedBy(project(views, patterns))).toEqual(['GET /shop/orders']);
});

test('a generic view runs a hook for the verbs that use it', async () => {
  const views = `class Page(generic.ListView):
    def get_queryset(self): return work()
class Edit(generic.UpdateView):
    def form_valid(self, form): work()
class Rows(generics.ListCreateAPIView):
    def perform_create(self, serializer): work()
`;
  const patterns = `urlpatterns += [${['Page', 'Edit', 'Rows'].map((view) => `path("${view}", views.${view}.as_view())`)}]`;
  expect(await labelsReachedBy(project(views, patterns))).toEqual([
    'GET /shop/Page',
    'POST /shop/Edit',
    'POST /shop/Rows',
  ]);
});

const REGISTERED = 'router.register("orders", views.Orders)\nurlpatterns += router.urls';

test('a view set has the routes of its actions', async () => {
  const views = `class Orders(viewsets.ModelViewSet):
    lookup_field = "code"
    def update(self, request): work()
    @action(detail=True, methods=["post"], url_path="pay-now")
    def pay(self, request): work()
    @action(detail=False)
    def recent(self, request): pass
`;
  expect(await labelsReachedBy(project(views, REGISTERED))).toEqual([
    'PATCH /shop/orders/<code>/',
    'POST /shop/orders/<code>/pay-now/',
    'PUT /shop/orders/<code>/',
  ]);
});

test('a serializer’s validator reaches the view that names it, as one entry point', async () => {
  const views = `from rest_framework import serializers
class Row(serializers.Serializer):
    def validate_name(self, name): work()
class Orders(viewsets.ReadOnlyModelViewSet):
    serializer_class = Row
`;
  const { entryPoints } = await impactOf(project(views, REGISTERED));
  expect(entryPoints.map(({ name, labels }) => [name, ...labels])).toEqual([
    ['Orders', 'GET /shop/orders/', 'GET /shop/orders/<pk>/'],
  ]);
});

test('middleware reaches every route, and a default permission the views that set none', async () => {
  const views = `class Around:
    def __call__(self, request): work()
class Orders(generics.ListAPIView): pass
class Open(generics.ListAPIView):
    permission_classes = []
`;
  const patterns = 'urlpatterns += [path("orders", views.Orders.as_view()), path("open", views.Open.as_view())]';
  const labels = (settings) => labelsReachedBy(project(views, patterns, { 'site/settings.py': settings }));
  expect(await labels('MIDDLEWARE = ["shop.views.Around"]\n')).toHaveLength(3);
  expect(await labels('REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["shop.views.Around"]}\n')).toEqual([
    'GET /shop/orders',
  ]);
});

test('a new pattern reaches only its own view, and a setting only its readers', async () => {
  const views = 'def fresh(request): pass\ndef page(request): return settings.PAGE_SIZE\n';
  const patterns = 'urlpatterns += [path("page", views.page), path("same", views.quiet)«→, path("new", views.fresh)»]';
  const labels = await labelsReachedBy(project(views, patterns, { 'site/settings.py': 'PAGE_SIZE = «1→2»\n' }));
  expect(labels).toEqual(['ANY /shop/new', 'ANY /shop/page']);
});

test('a receiver is reached where its model is saved, and a command is an entry point', async () => {
  const views = `from django.db.models import Model
class Order(Model): pass
class Tag(Model): pass
@receiver(post_save, sender=Order)
def audit(**kwargs): work()
def order(request): Order.objects.create()
def tag(request): Tag.objects.create()
`;
  const command = 'from shop.work import work\nclass Command(BaseCommand):\n    def handle(self): work()\n';
  const files = project(views, 'urlpatterns += [path("order", views.order), path("tag", views.tag)]', {
    'shop/management/commands/tidy.py': command,
  });
  expect(await labelsReachedBy(files)).toEqual(['ANY /shop/order', 'manage.py tidy']);
});

test("a method mapped to an action is served at the action's path", async () => {
  const views = `class Orders(viewsets.ViewSet):
    @action(detail=True, methods=["post"])
    def hold(self, request, pk): pass
    @hold.mapping.delete
    def release(self, request, pk): work()
`;
  const patterns = 'router.register("orders", views.Orders)\nurlpatterns += router.urls';
  expect(await labelsReachedBy(project(views, patterns))).toEqual(['DELETE /shop/orders/<pk>/hold/']);
});

test('a route is lost with the method that as_view names', async () => {
  const views = 'class Orders(viewsets.ViewSet):\n    def «stats→figures»(self, request): pass\n';
  const files = project(views, 'urlpatterns += [path("stats/", views.Orders.as_view({"get": "stats"}))]');
  expect(await findingsOf(files)).toEqual(['high route-changed views.py:7']);
});

test.each([
  ['its queryset', 'queryset = Order.objects.all()'],
  ['its own get_queryset', 'def get_queryset(self): return Order.objects.filter(open=True)'],
])('get_object gives an object of the model that a view names by %s', async (_, source) => {
  const views = `from .models import Bill, Order
class Orders(generics.GenericAPIView):
    ${source}
    def post(self, request): self.get_object().close()
class Bills(generics.GenericAPIView):
    queryset = Bill.objects.all()
    def post(self, request): self.get_object().close()`;
  const models = `from django.db.models import Model
from .work import work
class Order(Model):
    def close(self): work()
class Bill(Model):
    def close(self): pass`;
  const patterns = 'urlpatterns += [path("o/", views.Orders.as_view()), path("b/", views.Bills.as_view())]';
  expect(await labelsReachedBy(project(views, patterns, { 'shop/models.py': models }))).toEqual(['POST /shop/o/']);
});
