// The query card: the blocks, what to check in them, and the query in a database's own syntax.

import { address, get, post } from "../shared/api.js";
import { $, fill, h, toast } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { blockEditor } from "./block-editor.js";
import { ingredients, makeQuery, plain } from "./blocks.js";
import { period } from "./dates.js";
import { panel } from "./panel.js";
import { queryNotes } from "./query-notes.js";
import { change, state, watch } from "./state.js";
import { model } from "./terms.js";
import { entered } from "./typing.js";

const REMEMBERED = "twinlex.database";
const body = $("#query .body");
const code = $("#query code");
const picker = $("#database");
let databases;

const chosenDatabase = () =>
  databases.find(({ name }) => name === (state.for || localStorage.getItem(REMEMBERED))) ?? databases[0];

export async function setUpQuery() {
  databases = await get("databases");
  const option = ({ name, title }) => h("option", { value: name }, name === "plain" ? t("plainQuery") : title);
  fill(picker, databases.map(option));
  picker.addEventListener("change", () => {
    localStorage.setItem(REMEMBERED, picker.value);
    change({ for: picker.value }, { minor: true });
  });
  for (const button of [$("#copy"), $("#quick-copy")]) button.addEventListener("click", copy);
  $("#query-hits").addEventListener("click", () => {
    change({ exact: "1", like: "" });
    $("#documents").scrollIntoView();
  });
  $("#reset-query").addEventListener("click", () => change({ put: [], drop: [] }));

  const update = panel(body, load, draw, () => fill(code));
  watch(({ q, avoid, brief, put, drop }) => {
    const { name, form } = chosenDatabase();
    picker.value = name;
    $("#paste-into").textContent = form ? t("pasteInto", form) : "";
    $("#reset-query").hidden = put.length + drop.length === 0;
    $("#quick-copy").hidden = $("#download").hidden = q.length === 0;
    $("#download").href = address("terms.csv", { q, avoid });
    if (q.length || brief) update({ asked: ingredients(), database: name, dates: period().dates });
  });
}

async function load({ asked, database, dates }, signal) {
  const made = await makeQuery({ asked, database });
  const counted = model.documents && made.query;
  return { ...made, counts: counted ? await post("counts", { blocks: plain(made.blocks), ...dates }, signal) : null };
}

function draw({ blocks, query, notes, counts }, { dates }) {
  fill(body, blockEditor(blocks, counts), queryNotes(notes));
  const pieces = query.split(/(\b(?:AND NOT|AND|OR|NOT|ANDNOT|UND|ODER|NICHT)\b|[()])/);
  fill(
    code,
    pieces.map((piece, place) => (place % 2 ? piece : h("b", {}, piece))),
  );
  const filtered = Object.values(dates).some(Boolean);
  $("#query-hits").hidden = !counts;
  $("#query-hits").textContent = counts ? t(filtered ? "hitsInPeriod" : "hitsInIndex", counts.hits) : "";
}

/** The query of this moment, which may still be on its way. */
async function copy() {
  const query = entered().then(
    async () => (await makeQuery({ asked: ingredients(), database: chosenDatabase().name })).query,
  );
  const copied = await toClipboard(query);
  try {
    toast(t((await query) ? (copied ? "copied" : "copyYourself") : "nothingToCopy"));
  } catch (error) {
    toast(error.message);
  }
}

async function toClipboard(promised) {
  try {
    // Safari takes only what is handed over during the click, so the clipboard gets the promise.
    const blob = promised.then((text) => (text ? new Blob([text], { type: "text/plain" }) : Promise.reject()));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    // Browsers keep the clipboard from pages that came over plain HTTP from another machine.
    const text = await promised.catch(() => "");
    if (!text) return false;
    if (code.textContent !== text) fill(code, text);
    getSelection().selectAllChildren(code);
    return document.execCommand("copy");
  }
}
