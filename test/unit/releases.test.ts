import { expect, test } from "vitest";
import { isOlderRelease } from "../../src/runtime/protocol/hosts";

test.each([
  ["0.2.0-beta.1", "0.2.0"],
  ["0.2.0-beta.9", "0.2.0-beta.10"],
  ["0.9.0", "0.10.0"],
])("%s is older than %s", (older, newer) => {
  expect([isOlderRelease(older, newer), isOlderRelease(newer, older)]).toEqual([true, false]);
});
