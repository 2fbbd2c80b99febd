import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{checkComment,clearedComment}from"./chunk-JOONVDRY.js";import"./chunk-KLM5PPPL.js";import"./chunk-VHKQCCCA.js";import"./chunk-XFQQ4YYJ.js";import"./chunk-LAQPRVMK.js";import"./chunk-VSMSENJ7.js";import"./chunk-EDYLROUF.js";import"./chunk-VUEJJUAN.js";export{checkComment,clearedComment};
