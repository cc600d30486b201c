// net/http, Gin, chi, Echo and gorilla/mux.
import { isGo } from '../../languages/go/file.ts';
import { routing } from '../routing/routes.ts';
import { goRoutes } from './table.ts';

export const goHttp = routing({
  owns: isGo,
  routes: goRoutes,
  mayWire: ({ kind }) => kind !== 'type' && kind !== 'field',
});
