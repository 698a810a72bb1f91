// How the user's files and the build from them look.

import { $, fill, h } from "../shared/dom.js";
import { hasString, languageName, number, percent, t } from "../shared/i18n.js";
import { icon, iconButton } from "../shared/icons.js";
import { model } from "./terms.js";

const STAGES = ["sending", "reading", "learning", "indexing"];
let shown = {};

const unit = (value, name) => number(value, { style: "unit", unit: name, maximumFractionDigits: value < 10 ? 1 : 0 });
export const megabytes = (bytes) => unit(bytes / 1e6, "megabyte");
const size = (bytes) => (bytes < 1e6 ? unit(Math.ceil(bytes / 1e3), "kilobyte") : megabytes(bytes));
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function drawLibrary({ status, upload, refusals }, actions) {
  const progress = upload ? { stage: "sending", share: upload.share } : status.progress;
  const { file_bytes: largest, total_bytes: room, files: most } = model.uploads;
  $("#upload-limits").textContent = t("uploadLimits", megabytes(largest), most, megabytes(room));
  $("#open-library").classList.toggle("working", Boolean(progress));
  $("#build").hidden = !progress;
  $("#cancel-build").onclick = actions.cancel;
  if (progress) drawProgress(progress, upload ? null : status.seconds);

  // Only what has changed, so that no button goes away under a click.
  const now = { files: JSON.stringify(status.files), outcome: JSON.stringify([!progress && status, refusals]) };
  if (now.files !== shown.files) fill($("#files"), files(status.files, actions));
  if (now.outcome !== shown.outcome) {
    const refused = refusals.map((text) => h("p", { class: "error" }, text));
    fill($("#outcome"), refused, !progress && outcome(status, actions));
  }
  shown = now;
}

function drawProgress({ stage, step, share }, seconds) {
  const place = STAGES.indexOf(stage);
  const item = (name, at) =>
    h(
      "li",
      { class: at < place ? "done" : null, "aria-current": at === place ? "step" : null },
      at < place && icon("check"),
      t(`stage.${name}`),
    );
  fill($("#build ol"), STAGES.map(item));
  $("#build progress").toggleAttribute("value", false);
  if (share !== null) $("#build progress").value = share;
  const facts = [
    stage === "learning" && t("step", step),
    share !== null && percent(share),
    seconds !== null && clock(seconds),
  ];
  $("#build .count").textContent = facts.filter(Boolean).join(" · ");
}

function outcome({ state, report }, actions) {
  const build = (label) => h("button", { class: "button primary", onclick: actions.build }, t(label));
  if (state === "waiting") return h("div", { class: "actions" }, h("span", {}, t("waiting")), build("buildNow"));
  if (!report) return null;
  const counts = Object.entries(report.documents);
  const listed = (some) => some.map(([language, count]) => `${number(count)} ${languageName(language)}`).join(", ");
  const [ours, others] = [true, false].map((kept) =>
    counts.filter(([language]) => model.languages.includes(language) === kept),
  );
  const skipped = ({ reason, count, names }) => {
    const why = hasString(`skipped.${reason}`) ? t(`skipped.${reason}`) : reason;
    return h("p", { class: "muted" }, t("skipped", count, why, names.join(", ") + (count > names.length ? " …" : "")));
  };
  return [
    report.problem
      ? h(
          "div",
          { class: "actions" },
          h("span", { class: "error" }, t(`problem.${report.problem}`)),
          report.problem !== "no_documents" && build("tryAgain"),
        )
      : h(
          "div",
          { class: "actions" },
          h("p", { class: "good" }, icon("check"), t(report.learned ? "learned" : "indexedOnly", listed(ours))),
          h("button", { class: "button", onclick: actions.showTerms }, t("showTerms")),
        ),
    others.length > 0 && h("p", { class: "muted" }, t("otherLanguages", listed(others))),
    report.skipped.map(skipped),
    report.warnings.length > 0 &&
      h(
        "details",
        { class: "muted" },
        h("summary", {}, t("buildNotes")),
        report.warnings.map((text) => h("p", { lang: "en" }, text)),
      ),
  ];
}

function files(all, actions) {
  const row = (file) =>
    h(
      "li",
      {},
      h("span", { class: "source", title: file.name }, file.name),
      h("span", { class: "count" }, size(file.size)),
      iconButton("cross", t("removeTerm", file.name), { onclick: () => actions.remove(file.name) }),
    );
  return (
    all.length > 0 && [
      h(
        "header",
        {},
        h("h3", {}, t("fileCount", all.length)),
        h("button", { class: "link", onclick: actions.clear }, t("removeAll")),
      ),
      h("ul", {}, all.map(row)),
    ]
  );
}
