import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{jobSummary,reportDocument}from"./chunk-N4WL6QZ4.js";import"./chunk-CDBFZY6S.js";import"./chunk-ADTPBQXV.js";import"./chunk-K5RJIKRO.js";import"./chunk-BRKEDSAY.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{jobSummary,reportDocument};
