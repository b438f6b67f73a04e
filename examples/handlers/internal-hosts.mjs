// PreResponse, as a module. It rewrites the whole reply.

/** @param {{ response_text: string }} event */
export default function hideInternalHosts({ response_text }) {
  const modifiedResponse = response_text.replace(/\b[\w-]+\.internal\b/g, "example.test");
  if (modifiedResponse === response_text) return undefined;
  return {
    hookSpecificOutput: { hookEventName: "PreResponse", permissionDecision: "modify", modifiedResponse },
  };
}
