// PreResponseChunk, as a module. It rewrites each piece of a reply as the piece is released.

/** @param {{ delta: string }} event */
export default function dropEmoji({ delta }) {
  const modifiedResponse = delta.replace(/ ?\p{Emoji_Presentation}/gu, "");
  return {
    hookSpecificOutput: { hookEventName: "PreResponseChunk", permissionDecision: "modify", modifiedResponse },
  };
}
