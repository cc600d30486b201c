// The code behind state/deliver.yaml.
import { isDelivered } from '../trace.ts';
import { deliveryWorkflow, nested } from './workflow.ts';

export const workflow = deliveryWorkflow(
  'prd',
  { prd: nested, design: nested, dev: nested, test: nested },
  isDelivered,
);
