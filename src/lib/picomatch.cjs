module.exports = require('picomatch')
