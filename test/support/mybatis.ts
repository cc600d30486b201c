import { controller, javaFiles } from './java.ts';

export const MAPPER_XML = 'src/main/resources/OrderMapper.xml';

export const mapperXml = (body, namespace = 'shop.OrderMapper') =>
  `<?xml version="1.0"?>\n<mapper namespace="${namespace}">\n${body}\n</mapper>\n`;

export const withIbatis = (text) => `package shop; import java.util.*; import org.apache.ibatis.annotations.*; ${text}`;

/** A shop whose routes `find`, `count`, `add` and `close` each call the mapper method of that name. */
export function mybatisShop(xml, classes = {}) {
  const handlers = {
    find: 'orders.find(1);',
    count: 'orders.count();',
    add: 'orders.add(null);',
    close: 'orders.close(1);',
  };
  return {
    [MAPPER_XML]: Array.isArray(xml) ? xml : mapperXml(xml),
    ...javaFiles({
      Order: 'class Order { long id; String note; }',
      OrderMapper:
        'interface OrderMapper { Order find(long id); int count(); void add(Order o); void close(long id); }',
      Api: controller(handlers, 'OrderMapper orders;'),
      ...classes,
    }),
  };
}
