import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{open,path}from"./chunk-TB7YXTYK.js";import"./chunk-Z6OB7Y47.js";import"./chunk-HZWEAU73.js";import"./chunk-JDGS52YN.js";import{array}from"./chunk-QDMPTPPV.js";import"./chunk-VUEJJUAN.js";var sectionSchema=open({files:array(open({path}))});export{sectionSchema};
