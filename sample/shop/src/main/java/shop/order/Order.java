package shop.order;

import java.util.List;

public record Order(long id, List<Line> lines) {
    public record Line(String sku, int quantity, long unitCents) {}
}
