// MessageDisplay, as a command. It changes the screen only.
import { stdin, stdout } from "node:process";
import { json } from "node:stream/consumers";

const { message } = await json(stdin);
const displayContent = message.replace(/\/(?:home|Users)\/[^/\s]+/g, "~");
stdout.write(JSON.stringify({ hookSpecificOutput: { hookEventName: "MessageDisplay", displayContent } }));
