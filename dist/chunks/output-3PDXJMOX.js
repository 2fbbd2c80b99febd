import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{print,printError,printJson,printResult,rejectSarif,showProgress,terminalColours}from"./chunk-K5RJIKRO.js";import"./chunk-BRKEDSAY.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{print,printError,printJson,printResult,rejectSarif,showProgress,terminalColours};
