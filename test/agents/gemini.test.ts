import { testCellsOf } from "./reach-cells";

testCellsOf("gemini");
