package shop.pricing;

import java.util.List;
import org.springframework.stereotype.Component;
import shop.order.Order;

@Component
public class ListPricing implements Pricing {
    private static final long FREE_SHIPPING_FROM_CENTS = 5000;
    private static final long SHIPPING_CENTS = 499;

    @Override
    public long total(List<Order.Line> lines) {
        long goods = lines.stream().mapToLong(line -> line.quantity() * line.unitCents()).sum();
        return goods < FREE_SHIPPING_FROM_CENTS ? goods + SHIPPING_CENTS : goods;
    }
}
