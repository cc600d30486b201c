package shop.pricing;

import java.util.List;
import shop.order.Order;

public interface Pricing {
    long total(List<Order.Line> lines);
}
