// Adding to a timestamp as Java does: months and days move the wall clock, and the rest is elapsed time.
import { ArithmeticException } from "../../../errors/index.js";
import {
  addMonths,
  daysOf,
  fitsBits,
  MICROS_PER_DAY,
  startOfDay,
  type TimeZone,
} from "../../../values/index.js";
import { share, type Sql, sql } from "../../sql.js";
import { offsetSql, plusMicros, toInstantSql, toLocalSql } from "../../zone.js";

const MAX_MONTHS = 12 * 600_000;

function overflow(): ArithmeticException {
  return new ArithmeticException("DATETIME_OVERFLOW", "The sum is outside the range of a timestamp.");
}

function checked(time: bigint): bigint {
  if (!fitsBits(time, 64)) throw overflow();
  return time;
}

function moveWallClock(instant: bigint, zone: TimeZone, move: (days: number) => number): bigint {
  const local = zone.toLocal(instant);
  const days = daysOf(local);
  return checked(zone.toInstant(local + startOfDay(move(days) - days), local - instant));
}

export function plusMonths(instant: bigint, months: number, zone: TimeZone): bigint {
  if (Math.abs(months) > MAX_MONTHS) throw overflow();
  return moveWallClock(instant, zone, (days) => addMonths(days, months));
}

export function plusDays(instant: bigint, count: number, zone: TimeZone): bigint {
  return moveWallClock(instant, zone, (days) => days + count);
}

/** Each whole 24 hours count as a day on the wall clock. */
export function plusDayTime(instant: bigint, micros: bigint, zone: TimeZone): bigint {
  return checked(
    plusDays(instant, Number(checked(micros) / MICROS_PER_DAY), zone) + (micros % MICROS_PER_DAY),
  );
}

function moveWallClockSql(instant: Sql, zone: TimeZone, move: (local: Sql) => Sql): Sql {
  return toInstantSql(move(toLocalSql(instant, zone)), zone, offsetSql(instant, zone));
}

export function plusMonthsSql(instant: Sql, months: Sql, zone: TimeZone): Sql {
  return moveWallClockSql(instant, zone, (local) => sql`(${local} + to_months(CAST(${months} AS INTEGER)))`);
}

/** Days are not added as an interval, because the engine would take the sum with 30 of them for that with a month. */
export function plusDayTimeSql(instant: Sql, micros: Sql, zone: TimeZone): Sql {
  if (zone.fixedOffset !== undefined) return plusMicros(instant, micros);
  return share(micros, (amount) => {
    const rest = sql`${amount} % ${MICROS_PER_DAY}`;
    const moved = moveWallClockSql(instant, zone, (local) => plusMicros(local, sql`(${amount} - ${rest})`));
    const sameDay = sql`${amount} BETWEEN ${1n - MICROS_PER_DAY} AND ${MICROS_PER_DAY - 1n}`;
    return plusMicros(sql`CASE WHEN ${sameDay} THEN ${instant} ELSE ${moved} END`, rest);
  });
}
