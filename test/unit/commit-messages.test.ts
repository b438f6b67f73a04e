import { expect, test } from "vitest";
import { commitMessagesIn } from "../../src/engine/shell/commit-messages";
import { invocationsIn } from "../../src/engine/shell/invocations";
import { PLACES } from "../support/cases";

const read = async (path: string) => (path === "/srv/shop/msg.txt" ? "From a file" : undefined);

test.each([
  ['git commit -m "One"', ["One"]],
  ["git -C app -c a=b commit -am 'One' -m Two", ["One\n\nTwo"]],
  ["git commit --message='It'\\''s' && git tag -a v1 -mTwo", ["It's", "Two"]],
  ["git add . && git commit -m \"$(cat <<'EOF'\nIt's (one)\n\nTwo\nEOF\n)\"", ["It's (one)\n\nTwo"]],
  ["git commit -F - <<EOF\nOne\nEOF", ["One\n"]],
  ["echo One | git commit --file=-", ["One"]],
  ["git commit -F msg.txt", ["From a file"]],
  ["cat > new.txt <<EOF\nOne\nEOF\ngit commit -F new.txt", ["One\n"]],
  ['M="One"; sudo env A=1 /usr/bin/git commit -m "$M"', ["One"]],
  ["bash -c '(cd app; git commit -m One)'", ["One"]],
  ['gh pr create --title One -b "Two"', ["One\n\nTwo"]],
  ["echo git commit -m One; grep 'git commit -m One' a; git log -m One; git commit --amend --no-edit", []],
  ["cat <<EOF\ngit commit -m One\nEOF", []],
  ["git commit -m", []],
  ["cd app && git commit -F ../msg.txt", ["From a file"]],
  ["git commit -m One --trailer Helped-by=Two", ["One\n\nHelped-by: Two"]],
  [
    "gh pr review 7 --approve -b One; gh issue comment 8 --body=Two; gh pr close 9 -c Three",
    ["One", "Two", "Three"],
  ],
  ["gh api repos/a/b/issues/1/comments -f body=One -f sha=abc", ["One"]],
  ["gh release create v1 --notes-file msg.txt; glab mr note 1 -m Two", ["From a file", "Two"]],
  ["pwsh -c \"git.exe commit -m 'It''s'\"", ["It's"]],
])("%j", async (line, messages) => {
  expect(await commitMessagesIn(invocationsIn(line), PLACES, read)).toEqual(messages);
});
