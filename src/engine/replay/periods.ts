import { addDays } from "date-fns/addDays";
import { addMonths } from "date-fns/addMonths";
import { addWeeks } from "date-fns/addWeeks";
import { addYears } from "date-fns/addYears";
import { lightFormat } from "date-fns/lightFormat";
import { startOfDay } from "date-fns/startOfDay";
import { startOfISOWeek } from "date-fns/startOfISOWeek";
import { startOfMonth } from "date-fns/startOfMonth";
import { startOfYear } from "date-fns/startOfYear";
import type { Results } from "./report";

const MOST_PERIODS = 45;
const DAY = 86_400_000;

const UNITS = [
  { name: "day", days: 1, startOf: startOfDay, add: addDays },
  { name: "week", days: 7, startOf: startOfISOWeek, add: addWeeks },
  { name: "month", days: 30, startOf: startOfMonth, add: addMonths },
] as const;
const YEAR = { name: "year", startOf: startOfYear, add: addYears } as const;

export const dayOf = (time: Date): number => startOfDay(time).getTime();

/** Groups days by the smallest unit that makes a chart. Periods in which nothing happened are kept. */
export function periodsOf(days: readonly number[]): {
  unit: Results["period"];
  periods: { start: string; days: number[] }[];
} {
  const sorted = days.toSorted((a, b) => a - b);
  const [first, last = 0] = [sorted[0], sorted.at(-1)];
  if (first === undefined) return { unit: "day", periods: [] };
  const { name, startOf, add } = UNITS.find((unit) => last - first < MOST_PERIODS * unit.days * DAY) ?? YEAR;
  const periods = [];
  for (let start: Date = startOf(first); start.getTime() <= last;) {
    const [from, next] = [start.getTime(), startOf(add(start, 1))];
    periods.push({
      start: lightFormat(start, "yyyy-MM-dd"),
      days: sorted.filter((day) => from <= day && day < next.getTime()),
    });
    start = next;
  }
  return { unit: name, periods };
}
