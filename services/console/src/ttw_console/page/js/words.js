// Small pieces of text. Events and moves come from the API already in words.

export const cap = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** A creature's name as the API's own sentences write it. */
export const named = (name) => name.replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
export const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
export const count = (number, thing, things = `${thing}s`) => `${number} ${number === 1 ? thing : things}`;
export const tone = (number) => (number > 0 ? "good" : number < 0 ? "bad" : "muted");
export const list = (items) => new Intl.ListFormat("en-GB").format(items);
export const shortModel = (model) => model.split("/").at(-1);

/** A problem's detail as a sentence, without the name of the field that it opens with. */
export const reason = ({ body }) => `${cap(String(body?.detail ?? "that did not work").replace(/^[\w.]+: /, ""))}.`;

export const MOODS = { friendly: "Likes you", neutral: "Neutral", wronged: "Wronged", hostile: "Hates you" };
export const APPROACHES = { plea: "a plea", tip: "a tip for sale", blackmail: "blackmail", partnership: "a partnership", secret: "a secret for sale", counter: "a counter-offer" };
export const WITH_INSTINCT = "Instinct made the choices that this model was not taught";
export const AUTHORED_LINE = "An authored line stands in for the model's own";

/** Who chose a creature's response to the Patron, and who worded it. */
export function makers({ chosen_by: chooser, spoken_by: speaker }) {
  if (chooser === speaker) return `chosen and worded by ${shortModel(speaker)}`;
  return `chosen by ${chooser === "rules" ? "the rules" : shortModel(chooser)} · ${speaker === "authored" ? "authored words" : `worded by ${shortModel(speaker)}`}`;
}

// What follows the mark in a trace's reason is the server's own account, which is for the operator.
export const plainReason = (text) => text.split("; cause: ")[0];
export const unknownSize = (seat) => seat?.params_b === null;
