package shop.pricing;

import java.util.List;
import org.springframework.stereotype.Component;
import shop.order.Order;

@Component
public class ListPricing implements Pricing {
    @Override
    public long total(List<Order.Line> lines) {
        return lines.stream().mapToLong(line -> line.quantity() * line.unitCents()).sum();
    }
}
