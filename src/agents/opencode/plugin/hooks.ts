import type { Hooks, PluginInput } from "./api";
import { Link, type Sender } from "./link";
import { Session } from "./session";

// This runs inside opencode, from the installed copy of Copydesk. The file in opencode's plugins folder only loads it.

/** `command` starts `copydesk hook`. */
export function createHooks(opencode: PluginInput, command: readonly string[]): Hooks {
  const { client } = opencode;
  const link = new Link(opencode, command);
  const sessions = new Map<string, Promise<Session>>();
  let idleWork: Promise<unknown> = Promise.resolve();

  async function rootOf(id: string): Promise<string> {
    const parent = (await client.session.get({ path: { id } })).data?.parentID;
    return parent ? rootOf(parent) : id;
  }

  async function open(id: string): Promise<Session> {
    const root = await rootOf(id);
    const sender: Sender = { session_id: root, agent_id: root === id ? undefined : id };
    return new Session(id, sender, link, client);
  }

  function session(id: string): Promise<Session> {
    const opened = sessions.get(id) ?? open(id);
    sessions.set(id, opened);
    return opened;
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) =>
      (await session(sessionID)).onPrompt(message, parts),
    "tool.execute.before": async (use, { args }) => (await session(use.sessionID)).onCall(use, args),
    "tool.execute.after": async (use, result = {}) =>
      (await session(use.sessionID)).onResult(use, use.args, result),
    async "experimental.chat.messages.transform"(_, { messages }) {
      const id = messages.at(-1)?.info.sessionID;
      if (id) await (await session(id)).beforeRequest(messages);
    },
    async "experimental.text.complete"({ sessionID, messageID }, output) {
      output.text = await (await session(sessionID)).onText(messageID, output.text);
    },
    async event({ event: { type, properties } }) {
      const known = sessions.get(properties.sessionID ?? "");
      if (type === "session.compacted") (await known)?.onCompacted();
      if (type === "session.idle")
        await (idleWork = Promise.allSettled([idleWork, known?.then((each) => each.onIdle())]));
    },
    async dispose() {
      await idleWork;
      await Promise.allSettled([...sessions.values()].map(async (each) => (await each).onEnd()));
    },
  };
}
