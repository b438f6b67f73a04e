import { expect, test } from "vitest";
import { tryGateExample } from "../../src/engine/nudges/examples";
import { configOf, CONTEXT } from "../support/cases";

const [gate] = configOf({ use: ["honest-work"] }).nudges;
const decision = async (example: object) => (await tryGateExample(gate, example, CONTEXT)).decision;

const FILES = {
  "a.test.ts":
    'import { expect } from "vitest";\ndescribe("sums", () => {\n  it("adds", () => {\n    expect(add(1, 1)).toBe(2);\n    expect(add(0, 0)).toBe(0);\n  });\n  it("subtracts", () => expect(sub(1, 1)).toBe(0));\n});\n',
  "tests/test_a.py":
    "def test_adds():\n    assert add(1, 1) == 2\n\ndef test_subs():\n    assert sub(1, 1) == 0\n",
  "a_test.go": 'func TestAdds(t *testing.T) {\n\tif add(1, 1) != 2 {\n\t\tt.Fatal("no")\n\t}\n}\n',
  "src/lib.rs": "#[test]\nfn adds() {\n    assert_eq!(add(1, 1), 2);\n}\n",
  "src/test/ATest.java": "class ATest {\n  @Test\n  void adds() {\n    assertEquals(2, add(1, 1));\n  }\n}\n",
  "ATests.cs": "[Fact]\npublic void Adds() {\n  Assert.Equal(2, Add(1, 1));\n}\n",
  "spec/a_spec.rb": 'it "adds" do\n  expect(add(1, 1)).to eq(2)\nend\n',
  "tests/ATest.php": "<?php\npublic function testAdds() {\n  $this->assertSame(2, add(1, 1));\n}\n",
  "src/app.ts": "assert(ready);\n",
};

test.each([
  ["a.test.ts", 'it("adds"', 'it.skip("adds"', "ask"],
  ["a.test.ts", 'it("adds"', 'xit("adds"', "ask"],
  ["a.test.ts", "describe(", "describe.skip(", "ask"],
  ["a.test.ts", 'it("adds"', 'it.only("adds"', "ask"],
  ["a.test.ts", 'it("subtracts"', '// it("subtracts"', "ask"],
  ["a.test.ts", "expect(add(0, 0)).toBe(0);", "", "ask"],
  ["a.test.ts", "expect(sub(1, 1)).toBe(0)", "expect(true).toBe(true)", "ask"],
  ["tests/test_a.py", "def test_subs", '@pytest.mark.skip(reason="later")\ndef test_subs', "ask"],
  ["tests/test_a.py", "assert add(1, 1) == 2", "pass", "ask"],
  ["tests/test_a.py", "def test_adds", "pytestmark = pytest.mark.skip\n\ndef test_adds", "ask"],
  ["a_test.go", "\tif", "\tt.Skip()\n\tif", "ask"],
  ["src/lib.rs", "fn adds", "#[ignore]\nfn adds", "ask"],
  ["src/test/ATest.java", "@Test", "@Disabled\n  @Test", "ask"],
  ["ATests.cs", "[Fact]", '[Fact(Skip = "later")]', "ask"],
  ["spec/a_spec.rb", "  expect", '  skip "later"\n  expect', "ask"],
  ["tests/ATest.php", "  $this->a", "  $this->markTestSkipped();\n  $this->a", "ask"],
  ["a.test.ts", '"adds"', '"adds two numbers"', "allow"],
  ["a.test.ts", "toBe(2)", "toBe(3)", "allow"],
  ["a.test.ts", '  it("subtracts"', '  it.skip("divides", () => {});\n  it("subtracts"', "allow"],
  ["a.test.ts", "describe(", "// Never use it.skip here.\ndescribe(", "allow"],
  [
    "tests/test_a.py",
    "def test_subs",
    '@pytest.mark.skipif(WINDOWS, reason="x")\ndef test_new():\n    assert new()\n\ndef test_subs',
    "allow",
  ],
  ["src/app.ts", "assert(ready);", "", "allow"],
])("in %s, %j to %j: %s", async (write, from, to, expected) => {
  expect(FILES[write]).toContain(from);
  expect(await decision({ write, input: FILES[write].replace(from, to), files: FILES })).toBe(expected);
});

test.each([
  ["rm a.test.ts", "ask"],
  ["git rm -r tests", "ask"],
  ["mv a.test.ts a.test.ts.bak", "ask"],
  ["echo > tests/test_a.py", "ask"],
  ["sed -i 's/it(/it.skip(/' a.test.ts", "ask"],
  ["sed -i '/assert/d' tests/test_a.py", "ask"],
  ["git mv a.test.ts b.test.ts", "allow"],
  ["sed -i 's/add/sum/' a.test.ts", "allow"],
  ["rm -rf tests/__pycache__ src/app.ts", "allow"],
  ["echo 'it.skip(\"x\", () => {})' > new.test.ts", "allow"],
])("%j: %s", async (input, expected) => {
  expect(await decision({ input, files: FILES })).toBe(expected);
});
