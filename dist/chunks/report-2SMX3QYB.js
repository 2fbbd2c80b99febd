import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{jobSummary,reportDocument}from"./chunk-P7MEDMRE.js";import"./chunk-23BXQNNZ.js";import"./chunk-ZA2FBUTX.js";import"./chunk-NETCCOCS.js";import"./chunk-VQQV2INL.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{jobSummary,reportDocument};
