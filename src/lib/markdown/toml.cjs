// Few repositories hold TOML front matter. It is bundled apart, and is CommonJS so that it can load without an `await`.
module.exports = require('smol-toml')
