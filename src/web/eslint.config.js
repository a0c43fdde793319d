import js from "@eslint/js";
import typescript from "typescript-eslint";

export default typescript.config(js.configs.recommended, typescript.configs.recommended, {
  files: ["**/*.js"],
  rules: { "no-undef": "off" }, // the tests mix Node's globals with the page's
});
