import type { Client } from "./client";
import type { Memory } from "./memory";

// The client loads a new copy of the mod when its files change, as after `connect` or an update, even in the middle
// of a turn. The copy starts with an empty memory, so the client keeps for it what must not be lost.

const KEPT_VERSION = 1;

/** It holds no text of the conversation. */
interface Kept extends Pick<
  Memory,
  "subscriptions" | "pausedSession" | "startedSession" | "permissionMode" | "underPolicy"
> {
  readonly version: number;
}

/** Takes over from the copy before this one, if there was one. */
export async function restoreMemory(client: Client, memory: Memory): Promise<void> {
  if (memory.kept !== undefined) return;
  // An older client may keep no state, and the rules must work there too.
  const kept = (await client.kept.get().catch(() => undefined)) as Kept | undefined;
  // Another hook may have done so meanwhile.
  if ((memory.kept as string | undefined) !== undefined) return;
  memory.kept = JSON.stringify(kept ?? {});
  if (kept?.version !== KEPT_VERSION) return;
  memory.subscriptions = kept.subscriptions;
  memory.pausedSession = kept.pausedSession;
  memory.startedSession = kept.startedSession;
  memory.permissionMode ??= kept.permissionMode;
  memory.underPolicy &&= kept.underPolicy;
}

/** Never rejects. The client refuses it while it draws, and the next hook tries again. */
export async function keepMemory(client: Client, memory: Memory): Promise<void> {
  const { subscriptions, pausedSession, startedSession, permissionMode, underPolicy } = memory;
  const kept: Kept = {
    version: KEPT_VERSION,
    subscriptions,
    pausedSession,
    startedSession,
    permissionMode,
    underPolicy,
  };
  const json = JSON.stringify(kept);
  if (memory.kept === undefined || memory.kept === json) return;
  await client.kept.set(JSON.parse(json)).then(
    () => (memory.kept = json),
    () => undefined,
  );
}
