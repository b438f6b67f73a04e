import { describeRule } from "../../support/cases";

describeRule(
  "all pleasantries",
  { check: "pleasantries" },
  {
    fixes: [
      ["Perfect! The cache is warm.", "The cache is warm."],
      ["**Excellent!** It builds.", "It builds."],
      ["Good catch! You're right. The flag was inverted.", "The flag was inverted."],
      ["Good, the port is free.", "The port is free."],
      ["Great question — npm keeps a lock file.", "npm keeps a lock file."],
      ["Good point - we should index it.", "We should index it."],
      ["That's a really good idea.\n\nIt needs a queue.", "It needs a queue."],
      ["Perfect! 🎉\n\n```sh\nls\n```", "```sh\nls\n```"],
      ["You’re right that the lock leaks.", "The lock leaks."],
      ["You're absolutely right about the lock.", "You're right about the lock."],
      ["You're right to push back on that. It is slow.", "It is slow."],
      ["Sure! Here is the list.", "Here is the list."],
      ["I apologize for the confusion. The port is 8080.", "The port is 8080."],
      ["You're right, I apologise. It is a map.", "It is a map."],
      ["I'm sorry, but I can't reach the host.", "I can't reach the host."],
      ["It is fixed. Let me know if you have any questions!", "It is fixed."],
      ["It is fixed.\n\nIs there anything else I can help with?", "It is fixed.\n\n"],
      ["It is fixed. Hope this helps! Happy coding! 🚀", "It is fixed."],
      ["It is fixed. Would you like me to add tests?", "It is fixed."],
      ["It is fixed. If you'd like, I can also update the docs.", "It is fixed."],
    ],
    leaves: [
      "Perfect!",
      "Great question! Let me know if you need anything else.",
      "Perfect hashing needs a fixed key set.",
      "Good, fast and cheap: pick two.",
      "Good: the first. Bad: the second.",
      "Absolutely. It is safe to delete.",
      "You're right, but the lock is needed.",
      "You're right that it leaks and that it is slow.",
      "Sorry is the hardest word.",
      'The test expects "Perfect! Done."',
      "Dear Pat,\n\nI apologize for the delay. Let me know if you have any questions.\n\nRegards",
      "It is ready. Let me know the staging URL, because the deploy needs it.",
      "It is ready. Should I drop the old table?",
      "It is ready. Want me to keep the column or rename it?",
      "The plan has two steps. Would you like me to proceed?",
      "It is ready. Would you like me to add a test, since `parse` has none?",
      "It is ready.\n\n## Next\n\nWould you like me to add tests?",
      "Ask:\n\n- Is there anything else I can help with?",
    ],
  },
);

describeRule(
  "one kind",
  { check: "pleasantries", kinds: ["empty-offers"] },
  {
    fixes: [["Perfect! It works. Feel free to ask if anything is unclear.", "Perfect! It works."]],
    leaves: ["It works. Would you like me to add tests?"],
  },
);
