// The page of a server that wants its token.

import { $ } from "./dom.js";
import { setUpFrame } from "./frame.js";
import { addStrings } from "./i18n.js";

addStrings({
  locked: ["This workbench needs its token", "Diese Werkbank braucht ihr Token"],
  lockedHelp: [
    "Open the link that twinlex serve printed, or ask whoever runs the server for it. You can also paste the link or the token here.",
    "Öffnen Sie den Link, den twinlex serve ausgegeben hat, oder fragen Sie die Person, die den Server betreibt. Sie können Link oder Token auch hier einfügen.",
  ],
  token: ["Link or token", "Link oder Token"],
  unlock: ["Open", "Öffnen"],
  wrongToken: [
    "That token is wrong, or from an earlier start of the server.",
    "Dieses Token ist falsch oder stammt von einem früheren Start des Servers.",
  ],
});

setUpFrame();
const parameters = new URLSearchParams(location.search);
$(".error").hidden = !parameters.has("token");
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = $("input").value.trim();
  parameters.set("token", URL.parse(typed)?.searchParams.get("token") ?? typed);
  location.replace(`/?${parameters}`);
});
