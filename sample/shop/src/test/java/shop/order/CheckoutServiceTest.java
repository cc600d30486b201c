package shop.order;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;

import java.util.List;
import org.junit.jupiter.api.Test;
import shop.pricing.ListPricing;

class CheckoutServiceTest {
    private final CheckoutService checkout = new CheckoutService(mock(OrderMapper.class), new ListPricing(), mock(Payments.class));

    @Test
    void chargesEveryLine() {
        Order order = new Order(1, List.of(new Order.Line("kettle", 2, 3000), new Order.Line("cup", 1, 500)));
        assertEquals(6500, checkout.checkOut(order));
    }
}
