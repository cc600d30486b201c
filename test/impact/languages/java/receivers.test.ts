import { expect, test } from 'vitest';
import { reachedBy } from '../../../support/reach.ts';

const route = (name, code, header = '', imports = '') => ({
  [`shop/${name}.java`]: `package shop; ${imports}
import org.springframework.web.bind.annotation.*;
@RestController class ${name} ${header} { @GetMapping("/${name}") void get() { ${code} } }`,
});

test('a call is found in a file that never names the type of its receiver', async () => {
  const reached = await reachedBy({
    'shop/Cart.java': 'package shop; public class Cart { public void add(int item) { «→item++;» } }',
    'shop/Carts.java': `package shop; public class Carts {
      public static Cart shared; public Cart last;
      public static Cart open() { return shared; }
      public static java.util.List<Cart> all() { return null; }
      public static class Nested { Cart nested; } }
      class Secondary { Cart second; }`,
    'shop/Base.java': 'package shop; class Base<T> { T held; }',
    'shop/Middle.java': 'package shop; class Middle extends Base<Cart> {}',
    'shop/Gift.java': 'package shop; class Gift extends Cart {}',
    ...route('Anonymous', 'new Middle() { void fill() { held.add(1); } }.fill();'),
    ...route('Chained', 'Carts.open().add(1);'),
    ...route('Commented', 'Carts.open(). // the open one\n add(1);'),
    ...route('Field', 'new Carts().last.add(1);'),
    ...route('Generic', 'Carts.open().<String>add(1);'),
    ...route('Imported', 'shared.add(1);', '', 'import static shop.Carts.*;'),
    ...route('Inferred', 'var mine = Carts.open(); mine.add(1);'),
    ...route('Inherited', 'this.held.add(1);', 'extends Middle'),
    ...route('Lambda', 'Carts.all().forEach((each) -> each.add(1));'),
    ...route('NestedParent', 'nested.add(1);', 'extends Nested', 'import shop.Carts.Nested;'),
    ...route('SecondaryParent', 'second.add(1);', 'extends Secondary'),
    ...route('Subclass', 'Gift gift = null; gift.add(1);'),
    ...route('Unrelated', 'java.util.List<Integer> held = null; held.add(1);'),
  });
  expect(reached.map((handler) => handler.replace('.get', ''))).toEqual([
    ...['Anonymous', 'Chained', 'Commented', 'Field', 'Generic', 'Imported', 'Inferred', 'Inherited', 'Lambda'],
    ...['NestedParent', 'SecondaryParent', 'Subclass'],
  ]);
});
