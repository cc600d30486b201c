task_id: 0b6f5c1e-8a0d-4c57-9f43-6d1f2a7b9c02
intent: fix_bug
scope: [api.ts]
dependencies: [AbortSignal, TIME_OUT_MS]
constraints: { must_use_async_await: true, no_console_log: true, no_new_dependency: true }
plan_steps:
  - action: replace
    target_file: api.ts
    target_location: { line: 4, column: 2 }
    expect: const response = await fetch(`/users/${id}`);
    code_template: |-
      const signal = {AbortSignal}.timeout({TIME_OUT_MS});
      const response = await fetch(`/users/${id}`, { signal });
