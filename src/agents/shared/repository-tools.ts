import type { ToolAction } from "../../engine/events/tool";
import { type JsonObject, stringOrUndefined } from "../../engine/json";

/** Tools of GitHub's, GitLab's and such MCP servers that write to a repository's history or discussions. */
const REPOSITORY_TOOL =
  /(?:create|update|merge|add|submit|post)_\w*(?:pull_request|merge_request|review|issue_comment)|(?:pull_request_review|issue)_write|create_issue|create_or_update_file|push_files/;
const REPOSITORY_KEYS = ["title", "body", "description", "message", "commit_title", "commit_message"];

/** The message that an MCP tool would leave in a repository, if it is such a tool. */
export function repositoryMessage(name: string, input: JsonObject): ToolAction | undefined {
  const texts = REPOSITORY_KEYS.flatMap((key) => stringOrUndefined(input[key]) ?? []);
  return REPOSITORY_TOOL.test(name) ? { kind: "message", channel: "commit", texts } : undefined;
}
