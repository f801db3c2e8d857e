// What a generated column may call. Delta Spark keeps a list, and refuses to create or alter a table that goes beyond it.
import { contains, type Expression, subexpressions, type Typed } from "../plan/index.js";
import { isAnsiInterval } from "../types/index.js";

/** Delta lists `now` too, but cannot rewrite the rows of such a column. */
const ALLOWED = new Set(
  `+ - * / % div unary- unary+ & | ^ ~ << >> >>> = == <=> < <= > >= ! and or not in when if iff coalesce greatest least
  isnan isnull isnotnull ifnull nanvl nvl nvl2 typeof assert_true
  bigint binary boolean date decimal double float int smallint string timestamp tinyint
  abs acos acosh asin asinh atan atan2 atanh bin bit_count bround cbrt ceil ceiling conv cos cosh cot degrees e exp expm1
  factorial floor hex hypot ln log log10 log1p log2 mod negative pi pmod positive pow power radians rint round shiftleft
  shiftright shiftrightunsigned sign signum sin sinh sqrt tan tanh unhex
  ascii base64 bit_length char char_length character_length charindex chr concat concat_ws decode elt encode find_in_set
  format_number format_string initcap instr lcase left len length levenshtein like locate lower lpad ltrim octet_length
  overlay parse_url position printf regexp regexp_extract regexp_like regexp_replace repeat replace reverse right rlike
  rpad rtrim sentences soundex space split str_to_map substr substring substring_index translate trim ucase unbase64 upper
  add_months date_add date_diff date_format date_part date_sub date_trunc dateadd datediff datepart day dayofmonth
  dayofweek dayofyear extract from_unixtime from_utc_timestamp hour last_day make_date make_interval make_timestamp minute
  month months_between next_day quarter second timediff timestampadd timestampdiff to_date to_timestamp to_timestamp_ltz
  to_timestamp_ntz to_unix_timestamp to_utc_timestamp trunc try_to_timestamp unix_timestamp weekday weekofyear year
  array array_contains array_distinct array_except array_intersect array_join array_max array_min array_position
  array_remove array_repeat array_union arrays_overlap arrays_zip cardinality element_at flatten map map_concat
  map_entries map_from_arrays map_from_entries map_keys map_values named_struct sequence size slice sort_array struct
  crc32 hash md5 sha sha1 sha2 xxhash64
  from_csv from_json get_json_object json_tuple schema_of_csv schema_of_json to_csv to_json`.split(/\s+/),
);

/** The first part of a generation expression that Delta does not allow, in words. `typed` is `written`, resolved. */
export function disallowedPart(written: Expression, typed: Typed): string | undefined {
  for (const part of subexpressions(written)) {
    if (part.kind !== "call") continue;
    const name = part.name.toLowerCase();
    if (!ALLOWED.has(name)) return name;
    if (name === "unix_timestamp" && part.args.length === 0) return "the clock";
    if (/^(floor|ceil|ceiling)$/.test(name) && part.args.length > 1) return `${name} with a scale`;
  }
  if (contains(typed, (node) => node.kind === "field" && node.child.type.kind === "array"))
    return "a field of an array";
  if (contains(typed, ({ type }) => isAnsiInterval(type))) return "an interval";
  return contains(typed, (node) => node.kind === "call" && node.definition.name === "map[]")
    ? "[] on a map"
    : undefined;
}
