// Holds the style sheets and scripts to the oldest browsers in package.json, by MDN's data.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import mdn from "@mdn/browser-compat-data" with { type: "json" };
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import stylelint from "stylelint";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { browserslist } = JSON.parse(readFileSync(here("package.json")));

// A browser that lacks one of these loses nothing that play needs.
const OPTIONAL = ["properties.field-sizing", "properties.overflow-anchor", "properties.text-size-adjust", "at-rules.page"];
// MDN dates this by flex layout. We use it on grids, where it is years older.
const ON_GRIDS = ["properties.align-content.flex_context.start_end"];
// Our script looks for this before it uses it.
const CHECKED_FIRST = ["navigator.wakeLock"];

const styles = {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { browserslist, allow: { features: [...OPTIONAL, ...ON_GRIDS], partialImplementation: true } }],
    // What the plugin does not look at.
    "function-disallowed-list": ["light-dark", "color-mix", /^(ok)?l(ab|ch)$/, "round", "mod", "rem"],
    // Safari drops the whole shorthand if it has more than the line in it.
    "declaration-property-value-disallowed-list": { "text-decoration": [/ /] },
    "unit-disallowed-list": [/^[dsl]v/, /^cq/, /^r?lh$/],
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports", "page", "keyframes"] }],
    "media-feature-range-notation": "prefix",
  },
};

const OLDEST = browserslist.map((query) => query.replace("ios_saf", "safari_ios").split(" >= "));
const works = ({ __compat }) =>
  OLDEST.every(([browser, version]) => [__compat.support[browser]].flat().some((it) => parseFloat(String(it.version_added).replace("≤", "")) <= version));
const members = (name) => Object.entries(mdn.api[name]).filter(([member]) => /^[a-zA-Z]+(_static)?$/.test(member));

// compat knows few static methods, and cannot tell what is an element. So a member of the page's
// own objects is refused by its name, unless an old browser has something of that name.
const tooNew = (() => {
  const all = Object.keys(mdn.api).flatMap((object) => members(object).map(([member, data]) => ({ object, member, old: works(data) })));
  const oldNames = new Set(all.filter((it) => it.old).map((it) => it.member));
  return all.flatMap(({ object, member, old }) => {
    if (member.endsWith("_static")) return old ? [] : [{ object, property: member.replace("_static", "") }];
    return /^(HTML\w*Element|Element|Document|Node)$/.test(object) && !oldNames.has(member) ? [{ property: member }] : [];
  });
})();

const scripts = new ESLint({
  overrideConfigFile: true,
  overrideConfig: [
    es.configs["flat/restrict-to-es2022"],
    compat.configs["flat/recommended"],
    {
      languageOptions: { sourceType: "script" },
      settings: { browsers: browserslist, lintAllEsApis: true, polyfills: CHECKED_FIRST, "es-x": { aggressive: true } },
      rules: {
        // Of 2022 or before, but not in Safari until 16.4.
        "es-x/no-class-static-block": "error",
        "es-x/no-regexp-lookbehind-assertions": "error",
        "no-restricted-syntax": [
          "error",
          { selector: "Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/]", message: "An old browser throws at :has()." },
        ],
        "no-restricted-properties": ["error", ...new Map(tooNew.map((it) => [JSON.stringify(it), it])).values()],
      },
    },
  ],
});

async function faultsIn(name, code) {
  if (name.endsWith(".css")) {
    // An old browser skips an @supports block. Its lines stay, so that the others keep their numbers.
    const unguarded = code.replace(/^( *)@supports[^]*?^\1}/gm, (block) => block.replace(/./g, ""));
    const { results } = await stylelint.lint({ code: unguarded, config: styles, configBasedir: here(".") });
    return results[0].warnings.map(({ line, text }) => `${name}:${line} ${text}`);
  }
  const [{ messages }] = await scripts.lintText(code);
  return messages.map(({ line, message }) => `${name}:${line} ${message}`);
}

// So that an upgrade of the tools cannot leave the check passing everything.
const TOO_NEW = [
  ...["a:has(b) { color: red; }", "a { color: light-dark(red, tan); }", "a { rotate: 1deg; }", "a { height: 1dvh; }", "a { & b { color: red; } }"].map((code) => ["sample.css", code]),
  ...["AbortSignal.timeout(1);", "rows.toSorted();", "/(?<=a)b/;", "find('a:has(b)');", "form.requestSubmit();"].map((code) => ["sample.js", code]),
];

const faults = [];
for (const [name, code] of TOO_NEW) {
  if (!(await faultsIn(name, code)).length) faults.push(`The check let this through: ${code}`);
}
for (const folder of ["static/css/", "static/js/"]) {
  for (const name of readdirSync(here(`../../${folder}`))) {
    faults.push(...(await faultsIn(folder + name, readFileSync(here(`../../${folder}${name}`), "utf8"))));
  }
}
console.log(faults.join("\n") || `Styles and scripts suit ${browserslist.join(", ")}.`);
process.exitCode = faults.length ? 1 : 0;
