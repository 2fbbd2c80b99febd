import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{toMarkdown}from"./chunk-OBFQNRNU.js";import"./chunk-2KKBFMNT.js";import"./chunk-ODGWOY2M.js";import"./chunk-5N6FGUGZ.js";import"./chunk-ZR7NMPVY.js";import"./chunk-VUEJJUAN.js";export{toMarkdown};
