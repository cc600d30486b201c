import { expect, test } from 'vitest';
import { afterGate, DISCOUNT, HONEST, prices, shop, unattended } from '../support/delivery.ts';

test("a sprint's gate holds new code to the contract's constraints", { timeout: 120_000 }, async () => {
  const driver = await unattended(shop());
  await driver.play({ constraints: { no_console_log: true } }, ({ step }) => step === 'build');
  expect(driver.prompt()).toContain('{"no_console_log":true}');
  const files = { ...HONEST, 'src/prices.mjs': `${prices(DISCOUNT)}console.log('loaded');\n` };
  expect(await afterGate(driver, { files })).toMatch(/src\/prices\.mjs:\d+:0 \[no_console_log\]/);
});
