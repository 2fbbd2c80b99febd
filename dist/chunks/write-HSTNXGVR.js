import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{toMarkdown}from"./chunk-RPTUY7Q7.js";import"./chunk-FLTTAZJL.js";import"./chunk-JC4EFKW7.js";import"./chunk-LYBQJW6U.js";import"./chunk-RB4P2ONV.js";import"./chunk-VUEJJUAN.js";export{toMarkdown};
