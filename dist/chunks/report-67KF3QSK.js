import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{jobSummary,reportDocument}from"./chunk-OOQNQIBR.js";import"./chunk-FKNFHGS6.js";import"./chunk-DDUCL2I2.js";import"./chunk-K4UXV4BF.js";import"./chunk-IXGEFYVN.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{jobSummary,reportDocument};
