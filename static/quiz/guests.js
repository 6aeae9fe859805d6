// The chatbots that a visitor can bring along. A link holds only an id, so it cannot put words on
// the page.
import { _ } from "./language.js";

/** @type {Map<string, string>} */
export const GUESTS = new Map(
  Object.entries({
    chatgpt: "ChatGPT",
    claude: "Claude",
    gemini: "Gemini",
    copilot: "Copilot",
    grok: "Grok",
    deepseek: "DeepSeek",
    meta: "Meta AI",
    lechat: "Le Chat",
    perplexity: "Perplexity",
    qwen: "Qwen",
    kimi: "Kimi",
    other: _("Another chatbot"),
  }),
);

/** @param {Guest} guest */
export const guestName = ({ id }) => _("{name} (guest)", { name: `${GUESTS.get(id)}` });
