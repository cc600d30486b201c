package shop.order;

import java.util.List;
import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/orders")
public class OrderController {
    private final CheckoutService checkout;
    private final OrderMapper orders;

    public OrderController(CheckoutService checkout, OrderMapper orders) {
        this.checkout = checkout;
        this.orders = orders;
    }

    @PostMapping
    public long place(@RequestBody Order order) {
        return checkout.checkOut(order);
    }

    @GetMapping("/{id}/lines")
    public List<Order.Line> lines(@PathVariable long id) {
        return orders.findLines(id);
    }
}
