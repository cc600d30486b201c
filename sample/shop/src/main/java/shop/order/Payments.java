package shop.order;

public interface Payments {
    void charge(long orderId, long cents);

    void payBack(long orderId, long cents);
}
