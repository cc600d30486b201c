import { expect, test } from 'vitest';
import { labelsReachedBy } from '../../support/reach.ts';

const project = (views, setUp = '') => ({
  'shop/work.py': 'def work():\n    return «1→2»\n',
  'shop/orders/__init__.py':
    'from flask import Blueprint\nbp = Blueprint("orders", __name__, url_prefix="/unused")\nfrom . import views\n',
  'shop/orders/views.py': `from flask.views import MethodView\nfrom shop.work import work\nfrom . import bp\n@bp.get("/quiet")\ndef quiet(): pass\n${views}`,
  'shop/__init__.py': `from flask import Flask
def register(app):
    from shop.orders import bp as orders
    app.register_blueprint(orders, url_prefix="/orders")
def create_app():
    app = Flask(__name__)
    register(app)
    @app.route("/")
    def home(): pass
    ${setUp}
    return app
`,
});

test('the prefix given at registration replaces the blueprint’s own', async () => {
  const views = '@bp.route("/<int:id>", methods=("GET", "POST"))\n@bp.route("/last")\ndef one(id=0): work()\n';
  expect(await labelsReachedBy(project(views))).toEqual([
    'GET /orders/<int:id>',
    'GET /orders/last',
    'POST /orders/<int:id>',
  ]);
});

test('a hook reaches the routes of its blueprint, or of the application', async () => {
  expect(await labelsReachedBy(project('@bp.before_request\ndef load(): work()\n'))).toEqual(['GET /orders/quiet']);
  expect(await labelsReachedBy(project('@bp.before_app_request\ndef load(): work()\n'))).toEqual([
    'GET /',
    'GET /orders/quiet',
  ]);
});

test('each method of a view class is a handler of its own', async () => {
  const views =
    'class One(MethodView):\n    def get(self): pass\n    def put(self): work()\nbp.add_url_rule("/one", view_func=One.as_view("one"))\n';
  expect(await labelsReachedBy(project(views))).toEqual(['PUT /orders/one']);
});

test('resources of Flask-RESTful and Flask-RESTX', async () => {
  const views = `from flask_restx import Api, Namespace, Resource
api = Api(bp, prefix="/v1")
names = Namespace("names")
api.add_namespace(names)
@names.route("/<id>")
class Name(Resource):
    def get(self, id): pass
    def delete(self, id): work()
class Tag(Resource):
    def post(self): work()
api.add_resource(Tag, "/tags")
`;
  expect(await labelsReachedBy(project(views))).toEqual(['DELETE /orders/v1/names/<id>', 'POST /orders/v1/tags']);
});

test('a setting reaches the code that reads its key', async () => {
  const files = project('@bp.get("/page")\ndef page(): return current_app.config["PAGE_SIZE"]\n');
  expect(await labelsReachedBy({ ...files, 'config.py': 'class Config:\n    PAGE_SIZE = «1→2»\n' })).toEqual([
    'GET /orders/page',
  ]);
});
