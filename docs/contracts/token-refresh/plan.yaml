task_id: 0b6f5c1e-8a0d-4c57-9f43-6d1f2a7b9c03
intent: refactor
scope: [use-auth.ts, token.ts]
dependencies: [refreshToken]
constraints:
  backward_compatible: true
  forbidden: [{ in: useAuth, calls: [fetch] }]
plan_steps:
  - action: insert
    target_file: token.ts
    target_location: { line: 1, column: 0 }
    code_template: |
      export async function refreshToken(): Promise<string> {
        const response = await fetch('/refresh', { method: 'POST' });
        return response.text();
      }
  - action: insert
    target_file: use-auth.ts
    target_location: { line: 2, column: 0 }
    code_template: |
      import { {refreshToken} } from './token';
  - action: replace
    target_file: use-auth.ts
    target_location: { line: 7, column: 0 }
    expect: |2
            const response = await fetch('/refresh', { method: 'POST' });
            setToken(await response.text());
    code_template: |
      setToken(await {refreshToken}());
