import { describeRule } from "../../support/cases";

const US =
  "Colors, behavior, centered, analyzing, organizations, deserialized, traveled, canceled, gray, defense, fulfill, catalog, favorite, kilometers, color-coded.";
const UK =
  "Colours, behaviour, centred, analysing, organisations, deserialised, travelled, cancelled, grey, defence, fulfil, catalogue, favourite, kilometres, colour-coded.";
const IN_BOTH =
  "Resize, seize the prize, advertise, exercise, surprise, otherwise, controlled, installed, four hours, flour, your tour, the analyses, parameter, diameter, humorous, laboratory.";

describeRule(
  "uk",
  { check: "spelling", variant: "uk" },
  {
    fixes: [
      [US, UK],
      ["THE COLOR of the **neighbor's** theater", "THE COLOUR of the **neighbour's** theatre"],
    ],
    leaves: [
      IN_BOTH,
      "Check the program, license it, read the meter, tell a story, open the dialog, and practice.",
      "Set background-color, color-scheme, `color` and initializeColor().",
    ],
  },
);

describeRule(
  "us",
  { check: "spelling", variant: "us" },
  {
    fixes: [
      [UK, US],
      [
        "The licence of the programme, in metres; he practised.",
        "The license of the program, in meters; he practiced.",
      ],
      ["An aeroplane", "An airplane"],
    ],
    leaves: [IN_BOTH],
  },
);

describeRule(
  "names",
  { check: "spelling", variant: "uk" },
  {
    fixes: [
      [
        "## Color Options\n\n> **Note:** the color is color-coded.",
        "## Colour Options\n\n> **Note:** the colour is colour-coded.",
      ],
    ],
    leaves: [
      "Send the Authorization header, or get 401 Unauthorized.",
      "Install rust-analyzer, and set background-color.",
      "Click **Customize** in the menu of the Security Center.",
      "It fails with KeyError: 'color', or « color ».",
      "See [color] and a note.[^color]\n\n[color]: https://docs.test/a",
    ],
  },
);

describeRule(
  "names, and stems that change twice",
  { check: "spelling", variant: "us" },
  {
    fixes: [["They anaesthetise it.", "They anesthetize it."]],
    leaves: ["See the paper by Jones and Storey."],
  },
);
