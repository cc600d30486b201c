import type { Analyser } from './analyser.ts';
import { celery } from './frameworks/celery/index.ts';
import { django } from './frameworks/django/index.ts';
import { fastapi } from './frameworks/fastapi/index.ts';
import { flask } from './frameworks/flask/index.ts';
import { goHttp } from './frameworks/go-http/index.ts';
import { grpc } from './frameworks/grpc/index.ts';
import { goSchedulers, pythonSchedulers } from './frameworks/schedulers/index.ts';
import { go } from './languages/go/index.ts';
import { python } from './languages/python/index.ts';

/** A file is outlined by the first analyser that understands it. */
export const ANALYSERS: Analyser[] = [
  python,
  fastapi,
  flask,
  django,
  celery,
  pythonSchedulers,
  go,
  goHttp,
  grpc,
  goSchedulers,
];
