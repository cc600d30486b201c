// One small service in each language. `body` is a statement of `total`, which a route and a test reach.
const script = (extension, type) => ({
  path: `src/price.${extension}`,
  files: {
    'package.json': '{ "type": "module", "dependencies": { "express": "4", "dayjs": "1" } }\n',
    [`src/price.${extension}`]: `import { round } from './round.js';

const RATE = 2;

export function total(count${type}) {
  const base = count * RATE;
  return round(base);
}

export function audit(count${type}) {
  console.log(count);
  return count + 1;
}
`,
    [`src/round.${extension}`]: `export const round = (value${type}) => Math.round(value);\n`,
    [`src/app.${extension}`]: `import express from 'express';
import { total } from './price.js';

const app = express();
app.get('/total', (request, response) => response.json(total(1)));
`,
    [`src/price.test.${extension}`]: `import { total } from './price.js';

test('doubles', () => expect(total(1)).toBe(2));
`,
  },
  body: 'return round(base);',
  top: 'import { round }',
  signature: `total(count${type})`,
  widened: `total(count${type}, rate = 1)`,
  narrowed: `total(count${type}, rate${type})`,
  oldPrint: ['console.log(count)', 'console.log(count + 2)'],
  prints: [
    'console.log(base);',
    'const { log } = console;\nlog(base);',
    'const { log: say } = globalThis.console;\nsay(base);',
    "const out = console;\nout['log'](base);",
    'let say;\nsay = console.log.bind(console);',
    '[base].forEach(console.log);',
    'const text = `${console.log(base)}`;',
  ],
  silent: [
    "const text = 'console.log(1)'; // console.log(2)",
    'const console = { log() {} };\nconsole.log();',
    'console.error(base);',
  ],
  known: "import dayjs from 'dayjs';\nimport fs from 'node:fs';\n",
  unknown: "import pad from 'left-pad';\n",
  module: 'left-pad',
  callee: 'round',
  loop: 'while (count > 9) count--;',
  comment: '// ',
});

export const LANGUAGES = {
  typescript: script('ts', ': number'),
  javascript: script('js', ''),
  java: {
    path: 'src/main/java/shop/Price.java',
    files: {
      'pom.xml':
        '<project><dependencies><dependency><groupId>org.slf4j</groupId></dependency></dependencies></project>\n',
      'src/main/java/shop/Price.java': `package shop;

import java.util.List;

public class Price {
    static final int RATE = 2;

    public int total(int count) {
        int base = count * RATE;
        return round(base);
    }

    public int audit(int count) {
        System.out.println(count);
        return count + 1;
    }

    private int round(int value) {
        return value;
    }
}
`,
      'src/main/java/shop/Api.java': `package shop;

import org.springframework.web.bind.annotation.*;

@RestController
public class Api {
    @GetMapping("/total")
    public int get() { return new Price().total(1); }
}
`,
      'src/test/java/shop/PriceTest.java': `package shop;

import org.junit.jupiter.api.Test;

class PriceTest {
    @Test
    void doubles() { new Price().total(1); }
}
`,
    },
    body: 'return round(base);',
    top: 'import java.util',
    signature: 'total(int count)',
    widened: 'total(int count, int... rates)',
    narrowed: 'total(int count, int rate)',
    oldPrint: ['System.out.println(count)', 'System.out.println(count + 2)'],
    prints: [
      'System.out.println(base);',
      'var out = System.out;\nout.printf("x");',
      'List.of(1).forEach(System.out::println);',
    ],
    silent: ['String text = "System.out.println(1)"; // System.out.println(2)'],
    known: 'import org.slf4j.Logger;\nimport java.time.Instant;\n',
    unknown: 'import okhttp3.Call;\n',
    module: 'okhttp3',
    callee: 'round',
    loop: 'while (count > 9) count--;',
    comment: '// ',
  },
  python: {
    path: 'shop/price.py',
    files: {
      'pyproject.toml': '[project]\ndependencies = ["flask", "requests>=2"]\n',
      'shop/__init__.py': '',
      'shop/price.py': `from shop.rounding import nearest

RATE = 2


def total(count: int):
    base = count * RATE
    return nearest(base)


def audit(count):
    print(count)
    return count + 1
`,
      'shop/rounding.py': 'def nearest(value):\n    return value\n',
      'shop/app.py': `from flask import Flask
from shop.price import total

app = Flask(__name__)


@app.get("/total")
def get():
    return total(1)
`,
      'tests/test_price.py': 'from shop.price import total\n\n\ndef test_doubles():\n    assert total(1) == 2\n',
    },
    body: 'return nearest(base)',
    top: 'from shop.rounding',
    signature: 'total(count: int)',
    widened: 'total(count: int, *, rate=1)',
    narrowed: 'total(amount: int)',
    oldPrint: ['print(count)', 'print(count + 2)'],
    prints: ['print(base)', 'say = print\nsay(base)', 'import sys as system\nsystem.stdout.write("x")'],
    silent: ['text = "print(1)"  # print(2)', 'print(base, file=open("log"))'],
    known: 'import requests\nimport os.path\n',
    unknown: 'from httpx import get\n',
    module: 'httpx',
    callee: 'nearest',
    loop: 'while count > 9:\n    count -= 1',
    comment: '# ',
  },
  go: {
    path: 'price/price.go',
    files: {
      'go.mod': 'module example.test/shop\n\ngo 1.22\n',
      'price/price.go': `package price

import "fmt"

const RATE = 2

func Total(count int) int {
	base := count * RATE
	return round(base)
}

func Audit(count int) int {
	fmt.Println(count)
	return count + 1
}
`,
      'price/round.go': 'package price\n\nfunc round(value int) int { return value }\n',
      'price/price_test.go': 'package price\n\nimport "testing"\n\nfunc TestDoubles(t *testing.T) { Total(1) }\n',
      'api/api.go': `package api

import (
	"net/http"

	"example.test/shop/price"
)

func get(w http.ResponseWriter, r *http.Request) { price.Total(1) }

func Serve() { http.HandleFunc("GET /total", get) }
`,
    },
    body: 'return round(base)',
    top: 'import "fmt"',
    signature: 'Total(count int)',
    widened: 'Total(count int, rates ...int)',
    narrowed: 'Total(count int, rate int)',
    oldPrint: ['fmt.Println(count)', 'fmt.Println(count + 2)'],
    prints: ['fmt.Println(base)', 'say := fmt.Printf\nsay("x")', 'println(base)'],
    silent: ['_ = fmt.Sprint("fmt.Println(1)") // fmt.Println(2)'],
    known: 'import _ "os"\n',
    unknown: 'import "github.com/google/uuid"\n',
    module: 'github.com/google',
    callee: 'round',
    loop: 'for count > 9 {\n\tcount--\n}',
    comment: '// ',
  },
};
