package shop.refund;

import java.util.List;
import org.springframework.stereotype.Service;
import shop.order.Order;
import shop.order.OrderMapper;
import shop.order.Payments;
import shop.pricing.Pricing;

@Service
public class RefundService {
    private final OrderMapper orders;
    private final Pricing pricing;
    private final Payments payments;

    public RefundService(OrderMapper orders, Pricing pricing, Payments payments) {
        this.orders = orders;
        this.pricing = pricing;
        this.payments = payments;
    }

    public long refund(long orderId, String sku) {
        List<Order.Line> returned = orders.findLines(orderId).stream().filter(line -> line.sku().equals(sku)).toList();
        long cents = pricing.total(returned);
        payments.payBack(orderId, cents);
        return cents;
    }
}
