import { expect, test } from 'vitest';
import { reachedBy } from '../../support/reach.ts';

test('a Python function is a job if a scheduler takes it, not if it only feeds one', async () => {
  const reached = await reachedBy({
    'jobs.py': `def tidy(): return «1→2»
def hours(): return «1→2»
@scheduler.scheduled_job("cron", hour=1)
def report(): return «1→2»
scheduler.add_job(tidy, "interval", hours=hours())
`,
  });
  expect(reached).toEqual(['report (likely)', 'tidy (likely)']);
});

test('a Go function or closure is a job, and does not lead on to main', async () => {
  const reached = await reachedBy({
    'main.go': `package main
import "github.com/robfig/cron/v3"
func tidy() { println(«1→2») }
type report struct{}
func (report) Run() { tidy() }
func main() {
\tc := cron.New()
\tc.AddFunc("@daily", tidy)
\tc.AddFunc("@hourly", func() { tidy() })
\tc.AddFunc("@weekly", func() {})
\tc.AddJob("@monthly", report{})
}
`,
  });
  expect(reached).toEqual(['main.func (likely)', 'report.Run (likely)', 'tidy (likely)']);
});
