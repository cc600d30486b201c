import { createRepository } from './repository.ts';

export const PRICES = 'src/main/java/shop/Prices.java';
export const ORDERS = 'src/main/java/shop/OrderController.java';
export const REFUNDS = 'src/main/java/shop/RefundController.java';

export const prices = (formula) => `package shop;

public class Prices {
  public int total(int amount) {
    return ${formula};
  }
}
`;

export const controller = (name, route, body = 'return prices.total(amount);') => `package shop;

import org.springframework.web.bind.annotation.*;

@RestController
public class ${name}Controller {
  private Prices prices;

  @PostMapping("${route}")
  public int submit(int amount) {
    ${body}
  }
}
`;

/** A shared method is edited for orders, and refunds use it too. The edit is not committed. */
export function shopRepository(more = {}) {
  return createRepository({
    [PRICES]: prices('amount'),
    [ORDERS]: controller('Order', '/order'),
    [REFUNDS]: controller('Refund', '/refund'),
    ...more,
  }).write({ [PRICES]: prices('amount + 5') });
}

export const FEE_FINDING = {
  direction: 'logic',
  severity: 'high',
  quote: 'return amount + 5;',
  problem: 'total adds the shipping fee for refunds too.',
  scenario: 'A refund with amount 10 pays out 15.',
};
