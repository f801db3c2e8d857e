import { AnalysisException, quoteName } from "../errors/index.js";
import type { FunctionDefinition, Parameter } from "./definition.js";

export function parameterAt({ parameters }: FunctionDefinition, position: number): Parameter | undefined {
  const last = parameters.at(-1);
  return parameters[position] ?? (last?.variadic ? last : undefined);
}

export function wrongArgumentCount(name: string, expected: string, actual: number): AnalysisException {
  return new AnalysisException(
    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
    `${quoteName(name)} takes ${expected} arguments, but got ${actual}.`,
  );
}

function describeCount(least: number, most: number): string {
  if (most === Infinity) return `${least} or more`;
  return least === most ? `${least}` : `${least} to ${most}`;
}

export function checkArgumentCount({ parameters }: FunctionDefinition, name: string, count: number): void {
  const least = parameters.filter((parameter) => !parameter.optional && !parameter.default).length;
  const most = parameters.at(-1)?.variadic ? Infinity : parameters.length;
  if (count >= least && count <= most) return;
  throw wrongArgumentCount(name, describeCount(least, most), count);
}
