import { testCellsOf } from "./reach-cells";

testCellsOf("copilot");
