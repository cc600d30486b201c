/** Java files by class name, in the package `shop`. Common imports are added. */
export function javaFiles(classes, folder = 'src/main/java/shop') {
  const header = `package shop; import java.util.*; import java.util.function.*; import java.util.stream.*;\n`;
  const withHeader = (text) => (text === null || text.startsWith('package') ? text : header + text);
  const files = Object.entries(classes).map(([name, content]) => [
    `${folder}/${name}.java`,
    Array.isArray(content) ? content.map(withHeader) : withHeader(content),
  ]);
  return Object.fromEntries(files);
}

/** A controller `Api` with one route for each of the method bodies, by handler name. */
export function controller(handlers, members = '') {
  const methods = Object.entries(handlers).map(([name, body]) => `@GetMapping("/${name}") void ${name}() { ${body} }`);
  return `@RestController class Api {\n${members}\n${methods.join('\n')}\n}`;
}
