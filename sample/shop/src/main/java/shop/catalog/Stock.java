package shop.catalog;

import java.util.List;
import shop.order.Order;

public class Stock {
    public long total(List<Order.Line> lines) {
        return lines.stream().mapToLong(Order.Line::quantity).sum();
    }
}
