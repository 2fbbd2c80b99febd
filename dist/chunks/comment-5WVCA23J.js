import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{checkComment,clearedComment,hasSomethingToSay}from"./chunk-5O2V6NDH.js";import"./chunk-ADTPBQXV.js";import"./chunk-K5RJIKRO.js";import"./chunk-BRKEDSAY.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{checkComment,clearedComment,hasSomethingToSay};
