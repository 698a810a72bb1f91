import { addStrings } from "../shared/i18n.js";

addStrings({
  survey: ["Survey on technical terms", "Umfrage zu Fachbegriffen"],
  invalidLink: [
    "This link is not valid for the survey. Ask its organiser for the right one.",
    "Dieser Link gilt nicht für die Umfrage. Bitten Sie die Umfrageleitung um den richtigen.",
  ],
  invitation: [
    "You will see {0} short tasks: spot the term that does not belong, or pick translations. Your first impression is enough.",
    "Sie sehen {0} kurze Aufgaben: Finden Sie den Begriff, der nicht passt, oder wählen Sie Übersetzungen. Ihr erster Eindruck genügt.",
  ],
  resume: [
    "Each answer is saved at once. To go on later, open this page again in this browser. For another device, use the personal link that appears below the tasks.",
    "Jede Antwort wird sofort gespeichert. Zum Fortsetzen öffnen Sie diese Seite erneut in diesem Browser. Für ein anderes Gerät nutzen Sie den persönlichen Link, der unter den Aufgaben erscheint.",
  ],
  personalLink: [
    "Your personal link, to go on from any device. Do not pass it on.",
    "Ihr persönlicher Link, zum Fortsetzen auf jedem Gerät. Bitte nicht weitergeben.",
  ],
  name: ["Name or initials (optional; the organiser sees it)", "Name oder Kürzel (freiwillig, für die Umfrageleitung)"],
  start: ["Start", "Beginnen"],
  progress: ["Task {0} of {1}", "Aufgabe {0} von {1}"],
  intruder: ["Which term has least to do with", "Welcher Begriff hat am wenigsten zu tun mit"],
  translation: ["Which terms are direct translations of", "Welche Begriffe sind direkte Übersetzungen von"],
  intruderHelp: ["Press a term’s key, then Enter.", "Drücken Sie die Taste eines Begriffs, dann Enter."],
  translationHelp: [
    "Mark all that are, or “None”, then press Enter.",
    "Markieren Sie alle zutreffenden oder „Keiner“, dann Enter.",
  ],
  back: ["Back", "Zurück"],
  next: ["Next", "Weiter"],
  none: ["None of these", "Keiner davon"],
  notSaved: ["Not saved. {0}", "Nicht gespeichert. {0}"],
  saving: ["Saving…", "Wird gespeichert …"],
  noReply: [
    "The server does not answer. Your choice is still marked: press Next to try again.",
    "Der Server antwortet nicht. Ihre Wahl ist noch markiert: Versuchen Sie es mit „Weiter“ erneut.",
  ],
  answeredElsewhere: [
    "That task already had a newer answer from you, perhaps from another window. It is kept, and you go on from here.",
    "Zu dieser Aufgabe gab es schon eine neuere Antwort von Ihnen, etwa aus einem anderen Fenster. Sie bleibt erhalten, und es geht hier weiter.",
  ],
  thanks: ["Thank you!", "Vielen Dank!"],
  finished: [
    "All {0} answers are saved. You can close this page.",
    "Alle {0} Antworten sind gespeichert. Sie können diese Seite schließen.",
  ],
  anotherRater: ["Start as another person", "Als andere Person beginnen"],

  results: ["Results", "Ergebnisse"],
  organiserOnly: ["The results are for the organiser only.", "Die Ergebnisse sieht nur die Umfrageleitung."],
  coherence: ["Coherence", "Kohärenz"],
  coherenceHelp: [
    "The share of intruders found among a query’s k nearest terms.",
    "Anteil der Eindringlinge, die unter den k nächsten Begriffen gefunden wurden.",
  ],
  translationTable: ["Translation", "Übersetzung"],
  translationTableHelp: [
    "The share of queries with a direct translation among their k nearest terms.",
    "Anteil der Anfragen mit einer direkten Übersetzung unter den k nächsten Begriffen.",
  ],
  intervals: [
    "Means of the raters’ own shares, with 95% intervals over queries.",
    "Mittel der Anteile aller Bewertenden, mit 95-%-Intervallen über die Anfragen.",
  ],
  model: ["Model", "Modell"],
  noAnswers: ["No answers yet.", "Noch keine Antworten."],
  agreement: [
    "Agreement: {0} of answers alike, Krippendorff’s α {1}, on {2} questions.",
    "Übereinstimmung: {0} gleiche Antworten, Krippendorffs α {1}, bei {2} Fragen.",
  ],
  noAgreement: [
    "Agreement appears once two raters have answered the same task.",
    "Die Übereinstimmung erscheint, sobald zwei Personen dieselbe Aufgabe bearbeitet haben.",
  ],
  raters: ["Raters", "Bewertende"],
  rater: ["Rater {0}", "Person {0}"],
  ratersHelp: [
    "Each rater weighs the same, even after a few answers. An excluded one counts in no figure, and keeps their answers.",
    "Jede Person wiegt gleich viel, auch nach wenigen Antworten. Wer ausgeschlossen ist, zählt nirgends mit; die Antworten bleiben erhalten.",
  ],
  exclude: ["Exclude", "Ausschließen"],
  include: ["Count again", "Wieder zählen"],
  unasked: [
    "Tasks with no term of the other language are not asked, and count as misses: {0}.",
    "Aufgaben ohne Begriff der anderen Sprache werden nicht gestellt und zählen als verfehlt: {0}.",
  ],
  ratersLink: ["The link for raters", "Der Link für Bewertende"],
  answersCsv: ["Answers as CSV", "Antworten als CSV"],
  refresh: ["Refresh", "Aktualisieren"],
});
