<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="shop.order.OrderMapper">
  <insert id="insertLines">
    INSERT INTO order_line (order_id, sku, quantity, unit_cents) VALUES
    <foreach collection="lines" item="line" separator=",">
      (#{id}, #{line.sku}, #{line.quantity}, #{line.unitCents})
    </foreach>
  </insert>

  <select id="findLines" resultType="shop.order.Order$Line">
    SELECT sku, quantity, unit_cents FROM order_line WHERE order_id = #{orderId}
  </select>
</mapper>
