import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{decisionDrift}from"./chunk-K4UXV4BF.js";import"./chunk-IXGEFYVN.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{decisionDrift};
