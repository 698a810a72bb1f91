// The period that documents are filtered by.

import { t } from "../shared/i18n.js";
import { state } from "./state.js";

/** 2021, 2021-03 or 2021-03-31, also for 03/2021 and 31.3.2021. Null for what is no date. */
function iso(text) {
  const parts = /^\d{4}(-\d\d?){0,2}$/.test(text)
    ? text.split("-")
    : /^((\d\d?\.){0,2}|\d\d?\/)\d{4}$/.test(text) && text.split(/[./]/).toReversed();
  if (!parts) return null;
  const [year, month = 1, day = 1] = parts.map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? parts.map((part) => part.padStart(2, "0")).join("-") : null;
}

/** `dates` for the API. If there is a `problem`, nothing is filtered, and `wrong` names the field. */
export function period() {
  const dates = {};
  for (const name of ["since", "until"].filter((one) => state[one])) {
    dates[name] = iso(state[name]);
    if (!dates[name]) return { dates: {}, wrong: name, problem: t("noDate", state[name]) };
  }
  const backwards = dates.since?.slice(0, dates.until?.length) > dates.until;
  return backwards ? { dates: {}, wrong: "until", problem: t("backwards") } : { dates };
}
