import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{checkComment,clearedComment}from"./chunk-2FI37JXF.js";import"./chunk-L57UF6RQ.js";import"./chunk-RPTUY7Q7.js";import"./chunk-FLTTAZJL.js";import"./chunk-JC4EFKW7.js";import"./chunk-LYBQJW6U.js";import"./chunk-RB4P2ONV.js";import"./chunk-VUEJJUAN.js";export{checkComment,clearedComment};
