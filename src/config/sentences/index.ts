// Rules, nudges and handlers as plain sentences for the user, such as "Stops `npm publish`".
// Each is one line with no full stop, and has code in backticks. A half-written entry gets a sentence too.
// They are not for the model: a sentence quotes the terms of a block rule.

export { handlerSentence } from "./handler";
export { nudgeSentence } from "./nudge";
export { ruleSentence } from "./rule";
