package shop.refund;

import org.springframework.web.bind.annotation.*;

@RestController
public class RefundController {
    private final RefundService refunds;

    public RefundController(RefundService refunds) {
        this.refunds = refunds;
    }

    @PostMapping("/refunds")
    public long refund(@RequestParam long orderId, @RequestParam String sku) {
        return refunds.refund(orderId, sku);
    }
}
