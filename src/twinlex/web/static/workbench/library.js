// The user's own documents: handing them in, following the build, and going over to its result.

import { get, request } from "../shared/api.js";
import { $, toast } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { droppedFiles, send } from "./files.js";
import { drawLibrary, megabytes } from "./library-view.js";
import { setUpOwnTerms, showOwnTerms } from "./own-terms.js";
import { closable } from "./sheets.js";
import { revise, watch } from "./state.js";
import { model } from "./terms.js";

const POLL_MILLISECONDS = 700;
const dialog = $("#library");
const tabs = document.querySelectorAll("#library header .segments button");
let status;
/** {share, stop} while files are on their way. */
let upload = null;
let refusals = [];
let timer;
let queue = Promise.resolve();

export async function setUpLibrary() {
  const openers = document.querySelectorAll(".open-library");
  closable(dialog);
  for (const button of openers) button.addEventListener("click", open);
  // Left to itself, the browser would leave the page to show the file.
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), hover(true)));
  addEventListener("dragleave", (event) => event.relatedTarget || hover(false));
  addEventListener("drop", onDrop);
  $("#invitation").hidden = !model.uploads;
  for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.value));
  watch(() => ($("#library header .segments").hidden = !(model.uploads && model.documents)));
  setUpOwnTerms();
  if (!model.uploads) return;
  $("#choose-files").addEventListener("change", ({ target }) => (handIn([...target.files]), (target.value = "")));
  addEventListener("beforeunload", (event) => upload && event.preventDefault());
  await refresh();
}

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const hover = (over) => document.body.classList.toggle("dropping", over && Boolean(model.uploads));

function open() {
  if (!dialog.open) dialog.showModal();
  showTab(model.uploads ? "files" : "terms");
  if (model.uploads) refresh();
}

function showTab(name) {
  for (const tab of tabs) {
    tab.ariaPressed = tab.value === name;
    $(`#own-${tab.value}`).hidden = tab.value !== name;
  }
  if (name === "terms") showOwnTerms();
}

async function onDrop(event) {
  if (!hasFiles(event)) return;
  event.preventDefault();
  hover(false);
  if (!model.uploads) return toast(t("noUploads"));
  const files = droppedFiles(event.dataTransfer);
  open();
  handIn(await files);
}

function handIn(files) {
  queue = queue.then(async () => {
    const stop = new AbortController();
    const arrived = await sendAll(files, stop);
    upload = null;
    await (arrived && !stop.signal.aborted ? actions.build() : refresh());
  });
}

/** How many arrived. */
async function sendAll(files, stop) {
  const { file_bytes: largest, total_bytes: room, files: most } = model.uploads;
  const size = (some) => some.reduce((sum, file) => sum + file.size, 0);
  const fitting = files.filter((file) => file.size <= largest);
  refusals = files.filter((file) => file.size > largest).map((file) => t("largeFile", file.name, megabytes(largest)));
  const all = [...status.files, ...fitting];
  if (all.length > most || size(all) > room) {
    refusals.push(t("fullWorkspace", most, megabytes(room)));
    return 0;
  }
  let [done, arrived] = [0, 0];
  const total = size(fitting) || 1;
  const sent = (bytes) => ((upload = { share: (done + bytes) / total, stop }), draw());
  for (const file of fitting) {
    if (stop.signal.aborted) break;
    sent(0);
    try {
      await send(file, sent, stop.signal);
      arrived += 1;
    } catch (error) {
      if (!stop.signal.aborted) refusals.push(`${file.name}: ${error.message}`);
      if (!error.status) break;
    }
    done += file.size;
  }
  return arrived;
}

const ask = (method, path, parameters) =>
  request(path, { method, parameters })
    .catch((error) => toast(error.message))
    .then(refresh);

const actions = {
  showTerms: () => showTab("terms"),
  build: () => ask("POST", "workspace/build"),
  cancel: () => (upload ? upload.stop.abort() : ask("DELETE", "workspace/build")),
  remove: (name) => ask("DELETE", "workspace/files", { name }).then(() => status.files.length && actions.build()),
  clear: () => confirm(t("reallyClear")) && ask("DELETE", "workspace"),
};

async function refresh() {
  try {
    const [before, now] = [status, await get("workspace")];
    const ended = before && before.state !== now.state && now.state !== "building";
    if (ended) Object.assign(model, await get("info"));
    status = now;
    if (ended) revise();
    if (before?.state === "building" && now.report && !dialog.open)
      toast(t(now.report.problem ? "buildFailed" : "switchedOver"));
    draw();
  } catch (error) {
    if (!status) throw error; // Otherwise the server may be back in a moment, and resume.
  }
  clearTimeout(timer);
  if (status.state === "building") timer = setTimeout(refresh, POLL_MILLISECONDS);
}

const draw = () => drawLibrary({ status, upload, refusals }, actions);
