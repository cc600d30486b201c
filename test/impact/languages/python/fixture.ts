/** A FastAPI module with one route for each entry: the handler's name, and its body. */
export function api(imports, handlers) {
  const routes = Object.entries(handlers).map(([signature, body]) => {
    const [, name, parameters = '()'] = signature.match(/(\w+)(\(.*)?/s);
    return `@app.get("/${name}")\ndef ${name}${parameters}:\n    ${body}\n`;
  });
  return `from fastapi import Depends, FastAPI\n${imports}\napp = FastAPI()\n${routes.join('\n')}`;
}
