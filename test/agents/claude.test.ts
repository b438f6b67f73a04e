import { testCellsOf } from "./reach-cells";

testCellsOf("mod");
testCellsOf("bridge");
