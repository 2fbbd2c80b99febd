import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{checkComment,clearedComment}from"./chunk-LNNGZQK4.js";import"./chunk-L53GX3KH.js";import"./chunk-QKAT6HL4.js";import"./chunk-BE55CP42.js";import"./chunk-VCM3HXJA.js";import"./chunk-JS3SGYB2.js";import"./chunk-JZOEJ7JV.js";import"./chunk-PGMZPJCF.js";export{checkComment,clearedComment};
