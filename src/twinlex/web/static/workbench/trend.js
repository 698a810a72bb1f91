// In how many documents of each year a term stands, as small bars.

import { svg } from "../shared/dom.js";
import { number, t } from "../shared/i18n.js";

const MOST_YEARS = 12;
const FEWEST_YEARS = 3;
const [WIDTH, HEIGHT] = [42, 13];

/** The same years for every lead, so that their bars compare. */
export function yearsOf(results) {
  const known = results.flatMap(({ years }) => Object.keys(years ?? {}).map(Number));
  const last = Math.max(...known);
  const length = Math.min(last - Math.min(...known) + 1, MOST_YEARS);
  return length >= FEWEST_YEARS ? Array.from({ length }, (_, place) => last - length + 1 + place) : [];
}

export function trend(documents, years) {
  const counts = years.map((year) => documents?.[year] ?? 0);
  const most = Math.max(0, ...counts);
  if (!most) return null;
  const step = WIDTH / years.length;
  const bar = (count, place) => {
    const height = Math.max(1, (count / most) * HEIGHT);
    return svg("rect", { x: place * step, y: HEIGHT - height, width: step - 1, height, class: count ? null : "none" });
  };
  const listed = years.flatMap((year, place) => (counts[place] ? [`${year}: ${number(counts[place])}`] : []));
  const label = t("byYear", listed.join(", "));
  return svg(
    "svg",
    { class: "trend", width: WIDTH, height: HEIGHT, role: "img", "aria-label": label },
    svg("title", {}, label),
    counts.map(bar),
  );
}
