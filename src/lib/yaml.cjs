module.exports = { ...require('js-yaml'), matter: require('gray-matter') }
