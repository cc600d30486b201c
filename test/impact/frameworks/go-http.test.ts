import { expect, test } from 'vitest';
import { labelsReachedBy, reachedBy } from '../../support/reach.ts';
import { MODULE } from '../languages/go/fixture.ts';

const GIN = 'github.com/gin-gonic/gin';
const CHI = 'github.com/go-chi/chi/v5';

/** `changed` names the function whose body the change edits: the handler `hit`, or the middleware `auth`. */
function project(library, code, changed = 'hit') {
  const parameters = library === GIN ? 'c *gin.Context' : 'w http.ResponseWriter, r *http.Request';
  const body = (name) => (name === changed ? 'println(«1→2»)' : '');
  return {
    ...MODULE,
    'api/handlers.go': `package api
import ("net/http"; "${library}")
func hit(${parameters}) { ${body('hit')} }
func other(${parameters}) {}
func auth(next http.Handler) http.Handler { ${body('auth')}; return next }
`.replace('{ ; ', '{ '),
    'api/routes.go': `package api\nimport (\n"net/http"\n"${library}"\n)\n${code}\n`,
  };
}

test('Gin: groups are followed through parameters, constants and fields', async () => {
  const code = `const version = "/v" + "1"
type server struct{ engine *gin.Engine }
func New() *server {
\ts := &server{engine: gin.Default()}
\torders(s.engine.Group(version))
\torders(s.engine.Group("old"))
\treturn s
}
func orders(parent *gin.RouterGroup) {
\tg := parent.Group("orders")
\tg.GET(":id", gin.Logger(), hit)
\tg.Handle(http.MethodPut, "", other)
}`;
  expect(await labelsReachedBy(project(GIN, code))).toEqual(['GET /old/orders/:id', 'GET /v1/orders/:id']);
});

test('Gin: middleware holds only for what is registered after it, in its own group', async () => {
  const code = `func New() {
\tr := gin.New()
\tapi := r.Group("/api")
\tapi.GET("/before", hit)
\tapi.Use(auth(nil))
\tapi.Group("/in").GET("/after", other)
\tr.GET("/outside", hit)
}`;
  expect(await labelsReachedBy(project(GIN, code, 'auth'))).toEqual(['GET /api/in/after']);
});

test('Gin: a new route or a moved Use reaches only the routes that differ', async () => {
  const code = (lines) => `func New() {\n\tr := gin.New()\n${lines}\n}`;
  expect(await reachedBy(project(GIN, code('r.GET("/a", hit)\n«→r.GET("/b", other)»'), ''))).toEqual(['other']);
  const moved = '«r.Use(auth)→»\nr.GET("/a", hit)\n«→r.Use(auth)»\nr.GET("/b", other)';
  expect(await reachedBy(project(GIN, code(moved), ''))).toEqual(['hit']);
});

test('middleware may come as a list from a function', async () => {
  const code = `func common() []gin.HandlerFunc { return []gin.HandlerFunc{auth(nil)} }
func New() {
\tr := gin.New()
\tr.Group("/in", common()...).GET("/a", hit)
\tr.GET("/out", other)
}`;
  expect(await labelsReachedBy(project(GIN, code, 'auth'))).toEqual(['GET /in/a']);
});

const CHI_ROUTES = `func New() http.Handler {
\tr := chi.NewRouter()
\tr.Route("/orders", func(r chi.Router) {
\t\tr.Get("/", hit)
\t\tr.With(auth).Delete("/{id}", other)
\t})
\tr.Group(func(r chi.Router) {
\t\tr.Use(auth)
\t\tr.Mount("/admin", admin())
\t})
\treturn r
}
func admin() chi.Router {
\tr := chi.NewRouter()
\tr.Method("POST", "/reset", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { hit(w, r) }))
\treturn r
}`;

test('chi: routes, groups, mounts and closures', async () => {
  expect(await labelsReachedBy(project(CHI, CHI_ROUTES))).toEqual(['GET /orders', 'POST /admin/reset']);
  expect(await labelsReachedBy(project(CHI, CHI_ROUTES, 'auth'))).toEqual(['DELETE /orders/{id}', 'POST /admin/reset']);
});

test('a table of routes, and a helper, keep each path with its own handler', async () => {
  const code = `type route struct {
\tverb, path string
\tserve http.HandlerFunc
}
func add(r chi.Router, name string, f http.HandlerFunc) {
\tr.Get("/rest/"+name, func(w http.ResponseWriter, r *http.Request) { f(w, r) })
}
func New() {
\tr := chi.NewRouter()
\tfor _, each := range []route{{"PUT", "/a", hit}, {verb: "GET", path: "/b", serve: other}} {
\t\tr.MethodFunc(each.verb, each.path, each.serve)
\t}
\tadd(r, "c", hit)
\tadd(r, "d", other)
}`;
  expect(await labelsReachedBy(project(CHI, code))).toEqual(['GET /rest/c', 'PUT /a']);
});

const MUX = `type files struct{}
func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) { hit(w, r) }
func page(name string) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) { hit(w, r) } }
func New(cache interface{ Handle(string, any) }) {
\tinner := http.NewServeMux()
\tinner.Handle("GET /files/{name}", files{})
\tinner.HandleFunc("/page", page("a"))
\tmux := http.NewServeMux()
\tmux.Handle("/v1/", http.StripPrefix("/v1", inner))
\tmux.HandleFunc("POST /other", other)
\tcache.Handle("/no-route", hit)
\thttp.ListenAndServe(":80", auth(mux))
}`;

test('net/http: patterns, handler types, factories and middleware around the whole mux', async () => {
  expect(await reachedBy(project('log', MUX))).toEqual(['files.ServeHTTP', 'page']);
  expect(await labelsReachedBy(project('log', MUX, 'auth'))).toEqual([
    'ANY /v1/page',
    'GET /v1/files/{name}',
    'POST /other',
  ]);
});

test.each([
  ['github.com/labstack/echo/v4', 'echo.New().Group("/v1").POST("/a", hit, auth)'],
  ['github.com/gorilla/mux', 'mux.NewRouter().PathPrefix("/v1").Subrouter().HandleFunc("/a", hit).Methods("POST")'],
])('%s', async (library, line) => {
  expect(await labelsReachedBy(project(library, `func New() { ${line} }`))).toEqual(['POST /v1/a']);
});

test('a router that comes from outside may have a prefix, so its routes are likely', async () => {
  expect(await reachedBy(project(GIN, 'func Add(g *gin.RouterGroup) { g.GET("/a", hit); Add(g.Group("x")) }'))).toEqual(
    ['hit (likely)'],
  );
});

test.each([
  ['http.HandleFunc("GET /a/{$}", hit)', 'GET /a/'],
  ['http.HandleFunc("GET shop.example/a", hit)', 'GET /a'],
  ['for path, h := range map[string]http.HandlerFunc{"/a": hit, "/b": other} { http.Handle(path, h) }', 'ANY /a'],
])('net/http: the label of %s', async (code, label) => {
  expect(await labelsReachedBy(project(CHI, `func Routes() {\n${code}\n}`))).toEqual([label]);
});

test.each(['NoRoute', 'NoMethod'])('Gin: %s serves the rest, behind all of the engine’s middleware', async (name) => {
  const code = `func New() {\n\tr := gin.New()\n\tr.GET("/before", other)\n\tr.${name}(hit)\n\tr.Use(auth(nil))\n}`;
  expect(await labelsReachedBy(project(GIN, code))).toEqual(['ANY /*']);
  expect(await labelsReachedBy(project(GIN, code, 'auth'))).toEqual(['ANY /*']);
});

test('a handler is followed through a local to each of its routes', async () => {
  const code = `func New(r *gin.Engine) {
\tserve, rest := hit, other
\tr.GET("/a", serve)
\tr.GET("/b", rest)
\tr.PUT("/c", serve)
}`;
  expect(await labelsReachedBy(project(GIN, code))).toEqual(['GET /a', 'PUT /c']);
});
