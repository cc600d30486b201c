package shop.order;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import shop.pricing.Pricing;

@Service
public class CheckoutService {
    private final OrderMapper orders;
    private final Pricing pricing;
    private final Payments payments;

    public CheckoutService(OrderMapper orders, Pricing pricing, Payments payments) {
        this.orders = orders;
        this.pricing = pricing;
        this.payments = payments;
    }

    @Transactional
    public long checkOut(Order order) {
        long cents = pricing.total(order.lines());
        orders.insertLines(order);
        payments.charge(order.id(), cents);
        return cents;
    }
}
