import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{why}from"./chunk-66EKCEN3.js";import"./chunk-Z6OB7Y47.js";import"./chunk-HZWEAU73.js";import"./chunk-JDGS52YN.js";import"./chunk-QDMPTPPV.js";import"./chunk-VUEJJUAN.js";export{why};
