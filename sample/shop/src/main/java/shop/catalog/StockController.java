package shop.catalog;

import org.springframework.web.bind.annotation.*;
import shop.order.OrderMapper;

@RestController
public class StockController {
    private final Stock stock = new Stock();
    private final OrderMapper orders;

    public StockController(OrderMapper orders) {
        this.orders = orders;
    }

    @GetMapping("/stock/reserved")
    public long reserved(@RequestParam long orderId) {
        return stock.total(orders.findLines(orderId));
    }
}
