import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{guardianPaths,readGuardianFiles}from"./chunk-FNEBQHUE.js";import"./chunk-NETCCOCS.js";import"./chunk-VQQV2INL.js";import"./chunk-O2GKGVII.js";import"./chunk-VUEJJUAN.js";export{guardianPaths,readGuardianFiles};
