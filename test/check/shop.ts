/** Two endpoints share `Prices.round`, and the edit to it is meant for the cart alone. */
export const SHOP = {
  'src/Prices.java': `class Prices {
  long round(long cents) { return cents«→ / 10 * 10»; }
}`,
  'src/CartController.java': `@RestController class CartController {
  Prices prices;
  @GetMapping("/cart/total") long total() { return prices.round(1); }
}`,
  'src/PayController.java': `@RestController class PayController {
  Prices prices;
  @PostMapping("/pay/charge") long charge() { return prices.round(2); }
}`,
};
