import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{print,printError,printJson,printResult,rejectSarif,showProgress,terminalColours}from"./chunk-NETCCOCS.js";import"./chunk-VQQV2INL.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{print,printError,printJson,printResult,rejectSarif,showProgress,terminalColours};
