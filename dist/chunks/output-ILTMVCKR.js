import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{print,printError,printJson,printResult,rejectSarif,showProgress,terminalColours}from"./chunk-K4UXV4BF.js";import"./chunk-IXGEFYVN.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{print,printError,printJson,printResult,rejectSarif,showProgress,terminalColours};
