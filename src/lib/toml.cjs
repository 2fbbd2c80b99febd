module.exports = require('smol-toml')
