package shop.order;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;

@Mapper
public interface OrderMapper {
    void insertLines(Order order);

    List<Order.Line> findLines(long orderId);
}
