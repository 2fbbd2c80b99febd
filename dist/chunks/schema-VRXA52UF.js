import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{open,path}from"./chunk-RWVZFW5S.js";import"./chunk-FLTTAZJL.js";import"./chunk-JC4EFKW7.js";import"./chunk-LYBQJW6U.js";import{array}from"./chunk-RB4P2ONV.js";import"./chunk-VUEJJUAN.js";var sectionSchema=open({files:array(open({path}))});export{sectionSchema};
