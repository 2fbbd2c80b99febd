import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{open,path}from"./chunk-2RZC3HE5.js";import"./chunk-2KKBFMNT.js";import"./chunk-ODGWOY2M.js";import"./chunk-5N6FGUGZ.js";import{array}from"./chunk-ZR7NMPVY.js";import"./chunk-VUEJJUAN.js";var sectionSchema=open({files:array(open({path}))});export{sectionSchema};
