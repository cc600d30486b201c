task_id: 0b6f5c1e-8a0d-4c57-9f43-6d1f2a7b9c01
intent: add_feature
scope: [date.ts]
constraints: { backward_compatible: true, max_line_length: 100, must_use_typescript: true }
plan_steps:
  - action: insert
    target_file: date.ts
    target_location: { line: 1, column: 37 }
    code_template: ", timeZone?: string"
  - action: replace
    target_file: date.ts
    target_location: { line: 2, column: 33 }
    expect: "'en-GB'"
    code_template: "'en-GB', { timeZone }"
