import type { HandlerEvent } from "../../engine/handlers/handler";

// Working handlers for users to start from, as ES modules. See docs/hooks.md.

const HEADER = `// A Copydesk handler. It gets an event, and returns an answer, or nothing to leave the text alone.
// To see a value while you try it in the rule editor, print it with console.error().
`;

const BODIES: Readonly<Record<HandlerEvent, string>> = {
  PreResponse: `  // Sends a reply that holds "TODO" back to Claude, with a reason.
  // To change the reply instead, answer { permissionDecision: "modify", modifiedResponse: "…" }.
  if (!event.response_text.includes("TODO")) return undefined;
  const permissionDecisionReason = "Finish the work, or say what is left. Do not leave a TODO.";
  return { hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason } };`,
  PreResponseChunk: `  // Rewrites each piece of a reply as it streams.
  const modifiedResponse = event.delta.replaceAll("TODO", "To do");
  return { hookSpecificOutput: { permissionDecision: "modify", modifiedResponse } };`,
  PostResponse: `  // Is told each reply after it was delivered. Its answer is ignored.
  console.error(\`The reply has \${event.response_text.length} characters.\`);`,
  MessageDisplay: `  // Changes what the screen shows. Claude and the transcript keep the original.
  return { hookSpecificOutput: { displayContent: event.message.replaceAll("TODO", "**TODO**") } };`,
  UserInputChange: `  // Shows a note beside the prompt. To offer another prompt, answer { suggestion: "…" }.
  return { annotation: \`\${event.input.length} characters\` };`,
  pre_gateway_text_send: `  // Rewrites a chat message. To stop it instead, answer { action: "block" }.
  return { action: "rewrite", text: event.text.replaceAll("TODO", "To do") };`,
};

export function handlerTemplate(event: HandlerEvent): string {
  return `${HEADER}\nexport default function handle(event) {\n${BODIES[event]}\n}\n`;
}
