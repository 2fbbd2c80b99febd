module.exports = { jschardet: require('jschardet'), iconv: require('iconv-lite') }
