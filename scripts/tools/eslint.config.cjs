const { configs } = require("@eslint/js");
const { node } = require("globals");

module.exports = [configs.recommended, { languageOptions: { globals: node } }];
