// Taking files from a drop, and sending them to the server.

import { address, problem } from "../shared/api.js";
import { t } from "../shared/i18n.js";

/** What an operating system or an open editor leaves in a folder. */
const isClutter = (name) => /^(\.|~\$)|~$|^(thumbs\.db|desktop\.ini|__macosx)$/i.test(name);

/** The files of a drop, with those in its folders. */
export async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length ? (await Promise.all(entries.map(filesIn))).flat() : [...files];
}

async function filesIn(entry) {
  if (isClutter(entry.name)) return [];
  if (entry.isFile) return [await new Promise((...settle) => entry.file(...settle))];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length;) {
    for (const inner of batch) found.push(...(await filesIn(inner)));
  }
  return found;
}

/** `fetch` cannot tell how much of a body it has sent. */
export function send(file, sent, signal) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address("workspace/files", { name: file.name }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => sent(loaded);
    request.onload = () =>
      request.status < 300 ? resolve() : reject(problem(request.status, request.response?.detail));
    request.onerror = () => reject(new Error(t("offline")));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
