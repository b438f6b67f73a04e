/** What `copydesk init` and the rule editor write when there is no rule file. */
export const STARTER_RULE_FILE = `// Copydesk's rules for what Claude writes. Changes apply from the next reply.
// Try them with: echo "We utilize it." | copydesk check
{
  "version": 1,
  // Packs of ready-made rules. "secrets" masks keys; "plain-speech" removes flattery and filler.
  "use": ["secrets"],
  "rules": [
    // A map replaces each term. A list sends the reply back to Claude for a new draft.
    { "id": "plain-words", "check": "words", "words": { "utilize": "use", "delve into": "look at" } }
  ]
}
`;

/** A project's file starts empty, since a rule that the user's file has too would wait for trust. */
export const STARTER_PROJECT_FILE = `// Copydesk's rules for this project. They add to your own.
{
  "version": 1,
  "rules": []
}
`;
