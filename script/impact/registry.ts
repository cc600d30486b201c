import type { Analyser } from './analyser.ts';
import { celery } from './frameworks/celery/index.ts';
import { django } from './frameworks/django/index.ts';
import { fastapi } from './frameworks/fastapi/index.ts';
import { flask } from './frameworks/flask/index.ts';
import { pythonSchedulers } from './frameworks/schedulers/index.ts';
import { python } from './languages/python/index.ts';

/** A file is outlined by the first analyser that understands it. */
export const ANALYSERS: Analyser[] = [python, fastapi, flask, django, celery, pythonSchedulers];
