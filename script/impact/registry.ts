import type { Analyser } from './analyser.ts';
import { buildFiles } from './frameworks/build-files/index.ts';
import { celery } from './frameworks/celery/index.ts';
import { declaredEntryPoints } from './frameworks/declared/index.ts';
import { django } from './frameworks/django/index.ts';
import { dubbo } from './frameworks/dubbo/index.ts';
import { fastapi } from './frameworks/fastapi/index.ts';
import { flask } from './frameworks/flask/index.ts';
import { goHttp } from './frameworks/go-http/index.ts';
import { grpc } from './frameworks/grpc/index.ts';
import { grpcJava } from './frameworks/grpc-java/index.ts';
import { httpClients } from './frameworks/http-clients/index.ts';
import { javaClients } from './frameworks/java-clients/index.ts';
import { javaGate } from './frameworks/java-gate/index.ts';
import { jaxRs } from './frameworks/jax-rs/index.ts';
import { jobs } from './frameworks/jobs/index.ts';
import { lombok } from './frameworks/lombok/index.ts';
import { mapstruct } from './frameworks/mapstruct/index.ts';
import { messaging } from './frameworks/messaging/index.ts';
import { mybatis } from './frameworks/mybatis/index.ts';
import { mybatisPlus } from './frameworks/mybatis-plus/index.ts';
import { nestjs } from './frameworks/nestjs/index.ts';
import { nextjs } from './frameworks/nextjs/index.ts';
import { nodeJobs } from './frameworks/node-jobs/index.ts';
import { nodeRouters } from './frameworks/node-routers/index.ts';
import { pageRouters } from './frameworks/page-routers/index.ts';
import { goSchedulers, pythonSchedulers } from './frameworks/schedulers/index.ts';
import { scriptTests } from './frameworks/script-tests/index.ts';
import { xmlRegistrations } from './frameworks/services/index.ts';
import { servlets } from './frameworks/servlet/index.ts';
import { springAop } from './frameworks/spring-aop/index.ts';
import { springBeans } from './frameworks/spring-beans/index.ts';
import { springData } from './frameworks/spring-data/index.ts';
import { springEvents } from './frameworks/spring-events/index.ts';
import { springFilters } from './frameworks/spring-filters/index.ts';
import { springSettings } from './frameworks/spring-settings/index.ts';
import { springWeb } from './frameworks/spring-web/index.ts';
import { sql } from './frameworks/sql/index.ts';
import { startup } from './frameworks/startup/index.ts';
import { go } from './languages/go/index.ts';
import { java } from './languages/java/index.ts';
import { python } from './languages/python/index.ts';
import { typescript } from './languages/typescript/index.ts';

/** A file is outlined by the first analyser that understands it. */
export const ANALYSERS: Analyser[] = [
  // Java
  java,
  // Data
  sql,
  mybatis,
  springData,
  mybatisPlus,
  mapstruct,
  buildFiles,
  // Generated members and routes
  lombok,
  springWeb,
  // Other entry points, and links across services; a remote call is dispatched before any bean is
  jobs,
  startup,
  declaredEntryPoints,
  messaging,
  jaxRs,
  servlets,
  dubbo,
  grpcJava,
  javaClients,
  xmlRegistrations,
  //  Spring's wiring
  springBeans,
  springSettings,
  springEvents,
  springAop,
  springFilters,
  // Facts for the merge gate
  javaGate,
  // Other languages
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
  // TypeScript and JavaScript
  typescript,
  nestjs,
  nodeRouters,
  nodeJobs,
  nextjs,
  pageRouters,
  httpClients,
  scriptTests,
];
