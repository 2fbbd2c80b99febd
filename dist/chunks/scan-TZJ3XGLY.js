import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{runScan}from"./chunk-XFQQ4YYJ.js";import"./chunk-LAQPRVMK.js";import"./chunk-VSMSENJ7.js";import"./chunk-EDYLROUF.js";import"./chunk-VUEJJUAN.js";export{runScan};
