// Choosing a variant and its modules.

import { call } from "./api.js";
import { element, newId } from "./dom.js";

export const lastGame = () => JSON.parse(localStorage.getItem("game")) ?? {};

export class GameChooser {
  constructor(onChange = () => {}) {
    this.onChange = onChange;
    this.id = newId();
    this.variants = element("select", { id: this.id, onchange: () => this.changed({ ...this.game, variant: this.variants.value }) });
    this.about = element("p", { class: "help" });
    this.fault = element("p", { class: "problem", role: "alert" });
    this.summary = element("summary");
    this.modules = element("div", { class: "modules" });
    const field = element("div", { class: "field" }, element("label", { for: this.id }, "Game"), this.variants, this.about, this.fault);
    this.element = element("div", {}, field, element("details", {}, this.summary, this.modules));
  }

  async changed(game) {
    await this.show(game);
    this.onChange(this.game);
  }

  /** Show a game, without any module that no longer fits it. */
  async show(wanted) {
    const asked = (this.asked = call("games.list", wanted));
    const { game, fault, variants, modules } = await asked;
    if (asked !== this.asked) return;
    const focused = this.modules.contains(document.activeElement) && document.activeElement.value;
    this.game = game;
    this.variants.replaceChildren(...variants.map((each) => element("option", { value: each.id }, each.name, each.own && " (yours)")));
    this.variants.value = game.variant;
    this.about.textContent = variants.find((each) => each.id === game.variant)?.about ?? "";
    this.fault.textContent = fault;
    this.summary.textContent = `Modules and homebrew${game.modules.length ? ` · ${game.modules.length} on` : ""}`;
    this.modules.replaceChildren(...modules.map((each) => this.moduleBox(each)));
    [...this.modules.querySelectorAll("input")].find((box) => box.value === focused)?.focus();
  }

  moduleBox(module) {
    const id = newId();
    const others = this.game.modules.filter((each) => each !== module.id);
    const box = element("input", {
      type: "checkbox",
      value: module.id,
      checked: module.included || this.game.modules.includes(module.id),
      disabled: module.included || Boolean(module.why_not),
      "aria-describedby": id,
      onchange: () => this.changed({ ...this.game, modules: box.checked ? [...others, module.id] : others }),
    });
    const help = module.why_not || (module.included ? "This game has it built in." : module.about);
    return element("div", {}, element("label", { class: "check" }, box, module.name, module.own && " (yours)"), element("p", { class: "help", id }, help));
  }
}
