/** What the host sends to a hook, as far as it is used. */
export interface HookEvent {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  tool_name?: string;
  tool_input?: { command?: string; file_path?: string; path?: string; pattern?: string };
  background_tasks?: { type?: string }[];
  agent_transcript_path?: string;
}
