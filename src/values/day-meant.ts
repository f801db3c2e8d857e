// A Date is an instant, but it is also JavaScript's only way to write a day: `new Date("2024-01-15")` is that day's
// midnight in UTC, and `new Date(2024, 0, 15)` its midnight on this machine's clock.
import { PySparkValueError } from "../errors/index.js";
import { daysFromCivil } from "./calendar.js";
import { formatDate } from "./datetime-text.js";
import { MILLIS_PER_DAY } from "./value.js";

function localDay(date: Date): number {
  return daysFromCivil({ year: date.getFullYear(), month: date.getMonth() + 1, day: date.getDate() });
}

/** The day that starts at this instant, in UTC or else on this machine. */
export function dayStartedBy(date: Date): number | undefined {
  const millis = date.getTime();
  if (millis % MILLIS_PER_DAY === 0) return millis / MILLIS_PER_DAY;
  const day = localDay(date);
  return localDay(new Date(millis - 1)) < day ? day : undefined;
}

export function ambiguousDay(subject: string, local: number, other: number, zone: string): PySparkValueError {
  return new PySparkValueError(
    "AMBIGUOUS_DATE",
    `${subject} falls on ${formatDate(local)} on this machine's clock, and on ${formatDate(other)} in ${zone}. Give the day as text, such as "${formatDate(local)}".`,
  );
}

export function dayMeantBy(date: Date, path: string): number {
  const started = dayStartedBy(date);
  if (started !== undefined) return started;
  const [local, utc] = [localDay(date), Math.floor(date.getTime() / MILLIS_PER_DAY)];
  if (local === utc) return utc;
  throw ambiguousDay(`${path}: the Date ${date.toISOString()}`, local, utc, "UTC");
}

/** A Date has two wall-clock times unless the machine's clock is UTC's. */
export function requireOneWallClock(date: Date, path: string): void {
  if (date.getTimezoneOffset() === 0) return;
  throw new PySparkValueError(
    "AMBIGUOUS_DATE",
    `${path}: a timestamp_ntz has no zone, and the Date ${date.toISOString()} shows another time on this machine's clock than in UTC. Give the time as text, such as "2025-03-01T09:00:00".`,
  );
}
