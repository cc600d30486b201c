export const MODULE = { 'go.mod': 'module example.com/shop\n\ngo 1.22\n' };

/** A package with one net/http route for each entry: the handler's name, and its body. */
export function api(imports, handlers) {
  const names = Object.keys(handlers);
  return `package api
import (
\t"net/http"
\t${imports}
)
func Routes() {
${names.map((name) => `\thttp.HandleFunc("/${name}", ${name})`).join('\n')}
}
${names.map((name) => `func ${name}(w http.ResponseWriter, r *http.Request) {\n\t${handlers[name]}\n}`).join('\n')}
`;
}
