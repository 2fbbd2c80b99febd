// Over a megabyte that UTF-8 never needs. It is bundled apart, and is CommonJS so that it can load without an `await`.
module.exports = { jschardet: require('jschardet'), iconv: require('iconv-lite') }
