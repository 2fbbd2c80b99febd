import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{runScan}from"./chunk-BE55CP42.js";import"./chunk-VCM3HXJA.js";import"./chunk-JS3SGYB2.js";import"./chunk-JZOEJ7JV.js";import"./chunk-PGMZPJCF.js";export{runScan};
