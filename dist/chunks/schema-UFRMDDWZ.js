import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{open,path}from"./chunk-NA5S3PIS.js";import"./chunk-XFQQ4YYJ.js";import"./chunk-LAQPRVMK.js";import"./chunk-VSMSENJ7.js";import{array}from"./chunk-EDYLROUF.js";import"./chunk-VUEJJUAN.js";var sectionSchema=open({files:array(open({path}))});export{sectionSchema};
